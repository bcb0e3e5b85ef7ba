"""What a column's name says about its job."""

import re

from evalkit.app.tables.cells import fold


def _words(words: str) -> re.Pattern[str]:
    # Chinese has no spaces between words, so only Latin letters mark a word's edge.
    return re.compile(
        "|".join(w if w[0] > "\u2e80" else f"(?<![a-z]){w}s?(?![a-z])" for w in words.split())
    )


TRUTH = _words(
    "label truth true ytrue actual observed target outcome gold y default fraud churn "
    "标签 真实 实际 结局 金标准"
)
MAYBE_TRUTH = _words("class result status diagnosis response event disease 是否 结果 类别 诊断")
PREDICTION = _words(
    "pred predict predicted prediction ypred hat yhat decision flagged guess model correct "
    "预测 判定 模型"
)
SCORE = _words("score prob proba probability p risk logit confidence point 得分 分数 评分 概率")
IDENTIFIER = _words(
    "id index idx row no nr number key unnamed date time timestamp created updated year month fold "
    "编号 序号 日期 时间"
)
ATTRIBUTE = _words(
    "age sex gender amount income price cost balance weight height count rate ratio threshold "
    "cutoff split time 年龄 性别 金额 收入 权重 阈值"
)
GROUP = _words("model classifier algorithm split 模型")


def says(name: str, *jobs: re.Pattern[str]) -> bool:
    """Whether the name, be it `y_true`, `yTrue` or `Y TRUE`, has a word for one of these jobs."""
    spaced = fold(re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name))
    return any(job.search(spaced) for job in jobs)
