"""What a column's name says about its job."""

import re
from functools import lru_cache

from evalkit.app.tables.cells import fold


def _any_of(words: str) -> re.Pattern[str]:
    # Chinese has no spaces between words, so only Latin letters mark a word's edge.
    latin = "|".join(word for word in words.split() if word.isascii())
    chinese = [word for word in words.split() if not word.isascii()]
    return re.compile("|".join([f"(?<![a-z])(?:{latin})s?(?![a-z])", *chinese]))


SURE_TRUTH = _any_of("truth true ytrue actual observed obs gold 真实 实际 金标准")
TRUTH = _any_of(
    "label truth true ytrue actual observed ^obs$ target outcome gold y default fraud churn "
    "标签 真实 实际 结局 金标准"
)
MAYBE_TRUTH = _any_of("class result status diagnosis response event disease 是否 结果 类别 诊断")
PREDICTION = _any_of(
    "pred predict predicted prediction ypred hat yhat decision flagged guess model correct "
    "预测 判定 模型"
)
SCORE = _any_of("score prob proba probability p risk logit confidence point 得分 分数 评分 概率")
IDENTIFIER = _any_of(
    "id index idx row no nr number key unnamed date time timestamp created updated year month fold "
    "编号 序号 日期 时间"
)
ATTRIBUTE = _any_of(
    "age sex gender amount income price cost balance weight height count rate ratio threshold "
    "cutoff split time 年龄 性别 金额 收入 权重 阈值"
)
GROUP = _any_of("model classifier algorithm split 模型")
CONFIDENCE = _any_of("conf confidence certainty 置信度")
LOGIT = _any_of("logit")
ERROR = _any_of("error err loss residual resid 误差 残差 损失")
WEIGHT = _any_of("weight wt wgt ipw ^w$ ^n$ ^count$ ^freq$ 权重")
BODY = _any_of("kg g gram lb body birth net gross height bmi")
CASE_ID = _any_of("id$ ^id uu?id$ key$ patient$ customer$ subject$ user$ 编号")


def says(name: str, *jobs: re.Pattern[str]) -> bool:
    """Whether the name, be it `y_true`, `yTrue` or `Y TRUE`, has a word for one of these jobs."""
    return any(job.search(_spaced(name)) for job in jobs)


def words(name: str) -> frozenset[str]:
    """The words and numbers in a name: `P_Late1` has "p", "late" and "1"."""
    return frozenset(re.findall(r"[^\W\d_]+|(?<![^\W_])-\d+|\d+", _spaced(name)))


@lru_cache(maxsize=4096)
def _spaced(name: str) -> str:
    return fold(re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name))
