"""What a column's name says about its job. Each job is a regular expression."""

import re
from functools import lru_cache

from evalkit.app.tables.cells import fold


def _any_of(words: str) -> str:
    # Chinese has no spaces between words, so only Latin letters mark a word's edge.
    latin = "|".join(word for word in words.split() if word.isascii())
    chinese = [word for word in words.split() if not word.isascii()]
    return "|".join([f"(?<![a-z])(?:{latin})s?(?![a-z])", *chinese])


def _only(words: str) -> str:
    return rf"^(?:(?:{'|'.join(words.split())})s?[\W\d_]*)+$"


# A name made of these words alone can mean nothing else, so it may decide.
TRUTH = _only("y label true truth ground actual observed obs target outcome 真实 实际 标签 金标准")
SURE_SCORE = _only(
    r"score prob proba probability pred predicted prediction model logit confidence risk old new "
    r"(?<=[\W_])[a-z]\b y(?=[\W_]*[sp]) 得分 分数 评分 概率 预测 模型"
)
# A name with one of these words only sets a column aside, or raises a question.
MAYBE_TRUTH = _any_of("label true truth actual class result status diagnosis 结果 类别 诊断")
PREDICTION = _any_of(
    "y?pred predict(ed|ion)? y?hat decision verdict flagged guess model 预测 判定 模型"
)
SCORE = _any_of("score prob proba probability p risk logit confidence point 得分 分数 评分 概率")
CONFIDENCE = _any_of("conf confidence certainty 置信度")
ERROR = _any_of("error err loss residual resid se.fit entropy correct 误差 残差 损失")
CASE = _any_of(
    "id ^[a-z]id$ uuid key$ mrn row.?index "
    "^(patient|participant|subject|person|customer|client|user|account)(.?(id|no|number))?$ 编号"
)
NUMBERING = _any_of("index idx row inst no$ nr number ^unnamed.1$ 序号")
FACT = _any_of(
    "age sex gender amount income price cost balance height bmi rate ratio threshold cutoff site "
    "region country fold date time timestamp created updated year quarter month week day visit "
    "年龄 性别 金额 收入 阈值 日期 时间"
)
WEIGHT = _any_of("[a-z]*(weight|wgt|wt) wt[a-z]* ipw ^w$ 权重")
BODY = _any_of("kg g gram lb body birth birthweight net gross height bmi")
COUNT = _only("n count freq frequency 频数 人数 例数")
SETTING = _only("model classifier algorithm split partition dataset subset name(?<=.{5}) 模型")
FOLD = _any_of("fold")
TRAINING = _any_of("train(ing)? dev derivation fit in.?sample ^tr$ 训练")
SPLIT = (
    TRAINING + "|" + _any_of("test(ing)? ^te$ val valid(ation)? hold.?out oot out.?of 测试 验证")
)
SPLIT_FLAG = r"^(is|in)?.?(train(ing)?|test|validation|hold.?out).?(set|flag|row)?$"


def says(name: str, job: str) -> bool:
    """Whether the name, be it `y_true`, `yTrue` or `Y TRUE`, speaks of this job."""
    return bool(re.search(job, _spaced(name)))


def words(name: str) -> frozenset[str]:
    """The words and numbers in a name: `P_Late1` has "p", "late" and "1"."""
    return frozenset(re.findall(r"[^\W\d_]+|(?<![^\W_])-\d+|\d+", _spaced(name)))


@lru_cache(maxsize=4096)
def _spaced(name: str) -> str:
    return fold(re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name[:100]))
