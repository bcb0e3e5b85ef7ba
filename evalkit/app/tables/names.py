"""What a column's name says. A name may speak for a role. No name sets a column aside."""

import re
from collections.abc import Iterable
from functools import lru_cache

from evalkit.app.tables.cells import fold

Words = frozenset[str]


def _set(text: str) -> Words:
    return frozenset(text.split())


TRUTH = _set(
    "y label true truth ground groundtruth gt gold actual observed obs target outcome "
    "ytrue ytest yval 真实 实际 标签 金标准"
)
BESIDE_TRUTH = _set("class status value result standard 类别 结果 值")
PREDICTED = _set("pred predict predicted prediction ypred yhat 预测")
PROBABILITY = _set("p prob proba probability yprob phat pd 概率")
SCORE = PROBABILITY | PREDICTED | _set("score yscore fitted logit risk 得分 分数 评分 风险")
MODEL = _set(
    "model classifier baseline champion challenger ensemble old new plain detailed logistic "
    "logreg lr forest rf tree boosting gb gbm gbdt xgb xgboost lgb lgbm lightgbm catboost svm svc "
    "knn bayes nb mlp nn cnn lstm bert 模型"
)
BESIDE_SCORE = _set(
    "class positive pos yes true raw calibrated oof test random naive gradient regression 值 新 旧"
)
VERDICT = SCORE | MODEL | _set("decision verdict flagged guess 判定")
CONFIDENCE = _set("conf confidence certainty 置信度")
NEGATION = _set("no not non 非 未 不 无")
POSITIVE_AND_NEGATIVE = {("positive", "negative"), ("pos", "neg"), ("阳性", "阴性")}

ID = _set("id uuid guid key mrn pid uid sid index idx 编号 序号")
PERSON = _set("patient participant subject person customer client user account 患者 客户")
BESIDE_PERSON = _set("no nr number code name")
TIME = _set("date time timestamp year quarter month week day visit wave 日期 时间")
WEIGHT = re.compile(r"(weights?|wgt|wt)\W*\d*$|^(wt|ipt?w$|w$)|权重")
BODY = _set("kg g lb body birth birthweight birthwt net gross height bmi")
COUNT = _set("n count cases freq frequency 频数 人数 例数")

SETTING = _set("model classifier algorithm method split partition dataset subset 模型")
FOLD = _set("fold")
TRAINING = _set("train training dev derivation fit insample tr 训练")
TESTING = _set("test testing te holdout oot 测试")
VALIDATION = _set("val valid validation 验证")
BESIDE_SET = _set("is in set flag row")

LONGEST_NAME = 100
# Chinese has no spaces, so the words that we know are cut out of a name.
_KNOWN = TRUTH | BESIDE_TRUTH | VERDICT | BESIDE_SCORE | CONFIDENCE | NEGATION | ID | PERSON
_KNOWN |= TIME | COUNT | SETTING | FOLD | TRAINING | TESTING | VALIDATION | BESIDE_SET
_CHINESE = re.compile("|".join(sorted(word for word in _KNOWN if not word.isascii())))
_TWO_WORDS_AS_ONE = re.compile(r"\b(y(?= (test|val|hat))|p(?= hat)|hold(?= out)|in(?= sample)) ")


@lru_cache(maxsize=2**14)
def words(name: str) -> Words:
    """The words and numbers in a name: `P_Late1` has "p", "late" and "1"."""
    spaced = fold(re.sub(r"(?<=[a-z])(?=[A-Z])|_|-(?!\d)", " ", name[:LONGEST_NAME]))
    spaced = _CHINESE.sub(r" \g<0> ", _TWO_WORDS_AS_ONE.sub(r"\1", spaced))
    found = re.findall(r"[^\W\d]+|(?<!\w)-\d+|\d+", spaced)
    return frozenset(map(_singular, found))


def has(name: str, wanted: Words) -> bool:
    """Whether the name has one of these words."""
    return not wanted.isdisjoint(words(name))


def is_only(name: str, wanted: Words, beside: Words = frozenset()) -> bool:
    """Whether it has one of these words, and else only those `beside`, and marks like 2 or b."""
    if not has(name, wanted):
        return False
    return all(map(_is_mark, words(name) - wanted - beside))


def means_truth(name: str) -> bool:
    return is_only(name, TRUTH, BESIDE_TRUTH)


def means_model(name: str, subject: Words = frozenset()) -> bool:
    """Whether it can only be a model's: `xgb`, `old_score`, `my_prob`, but not `credit_score`."""
    return is_only(name, SCORE | MODEL, BESIDE_SCORE | subject) or has(name, PROBABILITY)


def is_only_model(name: str) -> bool:
    return is_only(name, SCORE | MODEL, BESIDE_SCORE)


def hints_at_model(name: str) -> bool:
    return has(name, SCORE | MODEL | CONFIDENCE)


def means_id(name: str) -> bool:
    return has(name, ID) or is_only(name, PERSON, BESIDE_PERSON)


def means_weight(name: str) -> bool:
    """Whether it ends like `sample_weight` or `fnlwgt`, or starts like a survey's `WTMEC2YR`."""
    return bool(WEIGHT.search(name.lower()))


def the_one_meant(options: Iterable[str], score_names: Iterable[str]) -> str | None:
    """Of two opposites, the one that the scores are named after. Else the plainly positive one."""
    first, second = sorted(options, key=lambda option: len(words(option)))
    named = set()
    for score in filter(hints_at_model, score_names):
        fitting = [option for option in (first, second) if _is_named_after(score, option)]
        named.update(fitting[-1:])  # `p_no_churn` has the words of both, and means the longer.
    if len(named) == 1:
        return named.pop()
    for option, other in (first, second), (second, first):
        if (fold(option), fold(other)) in POSITIVE_AND_NEGATIVE:
            return option
    more = words(second) - words(first)
    is_negated = words(first) < words(second) and more <= NEGATION
    return first if is_negated else None


def _is_named_after(name: str, option: str) -> bool:
    """`model_b` and `score_1` are not named after the classes B and 1."""
    return words(option) <= words(name) and not all(map(_is_mark, words(option)))


def _is_mark(word: str) -> bool:
    return word.isascii() and (len(word) == 1 or word.lstrip("-").isdigit())


def _singular(word: str) -> str:
    """Only a word that we know loses its ending, and `ps` is not `p`."""
    stem = re.sub("ies$", "y", word).removesuffix("s")
    return stem if stem in _KNOWN and len(stem) > 1 else word
