"""The functions of Excel's that formualizer is trusted with, and what their arguments are.

In a pattern, "v" is an argument that takes one value and "r" one that takes a range; the last
letter repeats. Given an array for a "v", Excel works the function out for each element. formualizer
does not, and often gives the first element's result without a word, so such calls go through `Each`.
"""

_ONE_RESULT = {
    "v": """
        ACOS ASIN ATAN ATANH CEILING CEILING.MATH CHAR CODE COMBIN CONCATENATE COS DATE DAY EVEN
        EXACT FACT FALSE FIND FISHER FISHERINV FIXED FLOOR FLOOR.MATH GAMMALN IFS INT ISERR ISERROR
        ISEVEN ISLOGICAL ISNA ISODD LEFT LEN LOG LOG10 LOWER MID MOD MONTH MROUND N NA NOT ODD
        PERMUT PI POWER PROPER QUOTIENT REPLACE REPT RIGHT ROUND ROUNDDOWN ROUNDUP SEARCH SIGN SIN
        STANDARDIZE SUBSTITUTE SWITCH CHOOSE TAN TANH TEXT TRIM TRUE TRUNC UPPER VALUE WEEKDAY YEAR
    """,
    "r": """
        AND AVEDEV AVERAGE COLUMNS CONCAT CORREL COUNT COUNTA COVAR COVARIANCE.P COVARIANCE.S DEVSQ
        GEOMEAN HARMEAN INTERCEPT KURT MAX MEDIAN MIN MODE MODE.SNGL OR PEARSON PRODUCT ROWS RSQ
        SKEW SLOPE STDEV STDEV.P STDEV.S STDEVP STEYX SUM SUMPRODUCT SUMSQ SUMXMY2 VAR VAR.P VAR.S
        VARP XOR COUNTBLANK T.TEST TTEST F.TEST FTEST CHISQ.TEST CHITEST
    """,
    "rv": """
        LARGE SMALL PERCENTILE PERCENTILE.EXC PERCENTILE.INC QUARTILE QUARTILE.EXC QUARTILE.INC
        TRIMMEAN COUNTIF Z.TEST
    """,
    "rvr": "SUMIF AVERAGEIF",
    "rv" * 20: "COUNTIFS",
    "r" + "rv" * 20: "SUMIFS AVERAGEIFS MAXIFS MINIFS",
    "vr": "FORECAST FORECAST.LINEAR LOOKUP",
    "vrv": "MATCH XMATCH VLOOKUP HLOOKUP RANK RANK.EQ RANK.AVG",
    "vvr": "TEXTJOIN",
}
_ARRAY_RESULT = {
    "r": """
        FILTER FREQUENCY HSTACK LINEST SORT SORTBY TEXTSPLIT TOCOL TOROW TRANSPOSE TREND UNIQUE
        VSTACK SEQUENCE TAKE DROP
    """,
    "rv": "INDEX",
    "vrrrv": "XLOOKUP",
}
# These handle arrays rightly, and work out only the branch that they need.
BRANCHING = frozenset({"IF", "IFERROR", "IFNA"})
PATTERNS = {
    name: pattern
    for group in (_ONE_RESULT, _ARRAY_RESULT)
    for pattern, names in group.items()
    for name in names.split()
}
GIVES_ARRAY = frozenset(" ".join(_ARRAY_RESULT.values()).split())
# A union means the same to these as its areas listed one by one.
TAKES_LISTS = frozenset(
    [
        "AVEDEV",
        "AVERAGE",
        "COUNT",
        "COUNTA",
        "DEVSQ",
        "MAX",
        "MEDIAN",
        "MIN",
        "PRODUCT",
        "STDEV",
        "STDEV.P",
        "STDEV.S",
        "SUM",
        "SUMSQ",
        "VAR",
        "VAR.P",
        "VAR.S",
    ]
)
# What each says of an error. Some errors abort the whole call in formualizer.
ON_ERROR = {"ISERROR": "TRUE", "ISERR": "TRUE"} | dict.fromkeys(
    ("ISNUMBER", "ISTEXT", "ISBLANK", "ISLOGICAL"), "FALSE"
)
REFUSALS = {
    **dict.fromkeys(
        ("RAND", "RANDBETWEEN", "RANDARRAY", "NOW", "TODAY"), "whose value keeps changing"
    ),
    **dict.fromkeys(
        ("INDIRECT", "OFFSET"), "which hides the cells that it reads. Use INDEX and MATCH"
    ),
}
