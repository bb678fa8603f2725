"""The functions of Excel's that formualizer is trusted with, and what their arguments are.

In a pattern, "v" is an argument that takes one value and "r" one that takes a range; the last
letter repeats. Given an array for a "v", Excel works the function out for each element. formualizer
does not, and often gives just the first element's result, so such calls go through `Each`.
"""

_ONE_RESULT = {
    "v": """
        ACOS ASIN ATAN ATANH CEILING CEILING.MATH CHAR CODE COMBIN COS DATE DAY EVEN
        EXACT FACT FALSE FIND FISHER FISHERINV FIXED FLOOR FLOOR.MATH GAMMALN IFS INT ISERR ISERROR
        ISEVEN ISLOGICAL ISNA ISODD LEFT LEN LOG LOG10 LOWER MID MOD MONTH MROUND N NA NOT ODD
        PERMUT PI POWER PROPER QUOTIENT REPLACE REPT RIGHT ROUND ROUNDDOWN ROUNDUP SEARCH SIGN SIN
        STANDARDIZE SUBSTITUTE SWITCH CHOOSE TAN TANH TEXT TRIM TRUE TRUNC UPPER VALUE WEEKDAY YEAR
    """,
    "r": """
        AND AVEDEV AVERAGE COLUMNS CONCAT CORREL COUNT COUNTA COVAR COVARIANCE.P COVARIANCE.S DEVSQ
        GEOMEAN HARMEAN INTERCEPT KURT MAX MEDIAN MIN MODE MODE.SNGL OR PEARSON PRODUCT ROWS RSQ
        SKEW SLOPE STDEV STDEV.P STDEV.S STDEVP STEYX SUM SUMPRODUCT SUMSQ VAR VAR.P VAR.S
        VARP XOR COUNTBLANK
    """,
    "rv": """
        LARGE SMALL PERCENTILE PERCENTILE.EXC PERCENTILE.INC QUARTILE QUARTILE.EXC QUARTILE.INC
        TRIMMEAN COUNTIF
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
        FREQUENCY HSTACK LINEST SORT SORTBY TEXTSPLIT TOCOL TOROW TRANSPOSE TREND UNIQUE
        VSTACK SEQUENCE
    """,
    "rv": "INDEX",
    "vrrrv": "XLOOKUP",
}
# formualizer takes an omitted argument for 0. These are Excel's meanings, by position.
DEFAULTS = {
    "INDEX": {1: "0", 2: "0"},
    "LINEST": {2: "TRUE", 3: "FALSE"},
    "TREND": {3: "TRUE"},
    "SEQUENCE": dict.fromkeys(range(4), "1"),
    "SORT": {1: "1", 2: "1", 3: "FALSE"},
    "UNIQUE": {1: "FALSE", 2: "FALSE"},
    "TAKE": {1: "1048576", 2: "16384"},
    "DROP": {1: "0", 2: "0"},
    "XLOOKUP": {3: "#N/A", 4: "0", 5: "1"},
    "XMATCH": {2: "0", 3: "1"},
    "FILTER": {2: "#CALC!"},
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
_OF_LISTS = """
    AVEDEV AVERAGE COUNT COUNTA DEVSQ MAX MEDIAN MIN PRODUCT STDEV STDEV.P STDEV.S SUM SUMSQ VAR
    VAR.P VAR.S
"""
TAKES_LISTS = frozenset(_OF_LISTS.split())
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
