"""Ask a language model whether text messages are spam. docs/data.md says what to install.

Usage: python -m tools.build_judge SMSSpamCollection
"""

import sys
from pathlib import Path

import pandas as pd
import torch
from transformers import AutoModelForSeq2SeqLM, AutoTokenizer

from tools.build_data import checked, rounded, save

SHA256 = "edc1f2ca36319ca36c6f80fede2f6ae5f81335289352485f3924df077ec20266"
MODEL = "google/flan-t5-base"
QUESTIONS = {"plain": "Is this spam?", "detailed": "Is this an advertisement or a prize offer?"}


def chance_of_yes(prompts: pd.Series) -> pd.Series:
    """The model's probability that its first word is "yes", given that it is "yes" or "no"."""
    tokenizer = AutoTokenizer.from_pretrained(MODEL)
    model = AutoModelForSeq2SeqLM.from_pretrained(MODEL).requires_grad_(False)
    answers = [tokenizer(word).input_ids[0] for word in ("yes", "no")]
    chance = pd.Series(0.0, prompts.index)
    # Prompts of one length need no padding, which would only cost time.
    for _, batch in prompts.groupby(prompts.map(tokenizer.encode).map(len)):
        start = torch.full((len(batch), 1), model.config.decoder_start_token_id)
        tokens = tokenizer(list(batch), return_tensors="pt")
        logits = model(**tokens, decoder_input_ids=start).logits
        chance[batch.index] = logits[:, 0, answers].double().softmax(dim=1)[:, 0].numpy()
    return chance


def main(source: Path) -> None:
    lines = pd.read_csv(source, sep="\t", names=["label", "text"], quoting=3)  # Quotes are text.
    sample = lines.drop_duplicates("text").sample(1600, random_state=0)
    table = sample.label.eq("spam").astype(int).to_frame("spam")
    for name, question in QUESTIONS.items():
        table[name] = chance_of_yes(sample.text + "\n" + question).apply(rounded, digits=4)
    save(table, "sms_judge.csv")


if __name__ == "__main__":
    main(checked(Path(sys.argv[1]), SHA256))
