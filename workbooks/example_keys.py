"""The instructor's workbooks: their questions, with formulas as an instructor would type them."""

from collections.abc import Sequence

import numpy as np

from workbooks.keys import key_workbook
from xlregress.grading.model import Mistake

Rows = Sequence[Sequence[object]]
CREDITS = {"Credit for a follow-through": 1, **{f"Credit for {name}": 0.5 for name in Mistake}}
DECISIONS = "Reject H0; Fail to reject H0"


def regression_key(scores: Rows) -> bytes:
    model = "Data!C:C, Data!B:B"
    questions = [
        (
            "1",
            "What is the correlation r between Quant and Verbal?",
            f'=CORR_TTEST({model}, "r")',
            "3 dp",
        ),
        (
            "2",
            "What is t for the test of no correlation?",
            '=CORR_TTEST(C4, COUNT(Data!B:B), "t")',
            "2 dp",
        ),
        ("3", "What is its two-tailed p-value?", f'=CORR_TTEST({model}, "p")', None),
        (
            "4",
            "What do you decide at the .05 level?",
            "=DECIDE(C6, 0.05)",
            None,
            1,
            "choice",
            DECISIONS,
        ),
        (
            "5",
            "Regress Verbal on Quant. What is the slope?",
            f"=INDEX(REG_COEF({model}), 3, 2)",
            "3 dp",
        ),
        ("6", "What is the intercept?", f"=INDEX(REG_COEF({model}), 2, 2)", "2 dp"),
        ("7", "What is R²?", f'=REG_STAT({model}, "r2")', "3 dp"),
        ("8", "What is the standard error of the estimate?", f'=REG_STAT({model}, "se")', "1 dp"),
        (
            "9",
            "Give the upper 95% confidence limit for the slope.",
            f"=INDEX(REG_COEF({model}), 3, 7)",
            "3 dp",
        ),
        ("10", "Predict Verbal for a Quant of 500.", "=C9 + C8 * 500", 0.5),
        (
            "11",
            "Give the lower 95% limit for the mean Verbal at 500.",
            f"=INDEX(REG_CI({model}, 500), 1, 1)",
            "1 dp",
        ),
        (
            "12",
            "Give the lower 95% limit for one student's Verbal at 500.",
            f"=INDEX(REG_PI({model}, 500), 1, 1)",
            "1 dp",
            2,
        ),
        (
            "13",
            "What is student 10's standardized residual?",
            f'=INDEX(REG_RESID({model}, "standardized"), 11)',
            "3 dp",
        ),
        ("14", "What is student 20's leverage?", "=INDEX(LEVERAGE(Data!B:B), 21)", "3 dp"),
        (
            "15",
            "Which students have an unusual residual? List their numbers, or write none.",
            f'=REG_UNUSUAL({model}, Data!A:A, "residual")',
            None,
            1,
            "labels",
        ),
        (
            "16",
            "Which students have high leverage? List their numbers, or write none.",
            f'=REG_UNUSUAL({model}, Data!A:A, "leverage")',
            None,
            1,
            "labels",
        ),
        ("17", "In a sentence, what does the slope mean?", None, None, 2, "prose"),
    ]
    questions = [(*question, 1) if len(question) == 4 else question for question in questions]
    mistakes = [
        ("14", "=INDEX(LEVERAGE(Data!C:C), 21)", "Leverage depends on X, which is Quant.", 0.5),
        (
            "8",
            f'=REG_STAT({model}, "sigma_mle")',
            "Divide the residual sum of squares by n - 2, not by n.",
            0.5,
        ),
    ]
    settings = _settings(
        "Regression on test scores", "perturb", "Use the Data sheet. Your data are your own."
    )
    return key_workbook(scores, questions, settings, mistakes, try_out=True)


def term_project_key(states: Rows) -> bytes:
    y, x = "PICK_COLUMNS(Data!A:H, C4)", "PICK_COLUMNS(Data!A:H, C5)"
    model = f"{y}, {x}"
    questions = [
        ("Y", "Which column is your response?", "Murder", None, 1, "input"),
        (
            "X",
            "Which predictors are in your final model? Part them with commas.",
            "Poverty, SingleParent",
            None,
            1,
            "input",
        ),
        ("1", "What is its adjusted R²?", f'=REG_STAT({model}, "adj_r2")', "3 dp", 2),
        ("2", "What is its standard error?", f'=REG_STAT({model}, "se")', "3 sf", 2),
        ("3", "What is its F statistic?", f'=REG_STAT({model}, "f")', "2 dp", 2),
        (
            "4",
            "At the .05 level, what do you decide about the model as a whole?",
            f'=DECIDE(REG_STAT({model}, "p"))',
            None,
            1,
            "choice",
            DECISIONS,
        ),
        ("5", "What is the largest VIF?", f"=MAX(REG_VIF({x}))", "2 dp", 2),
        (
            "6",
            "Which states have high leverage? Write none if none has.",
            f'=REG_UNUSUAL({model}, Data!A:A, "leverage")',
            None,
            2,
            "labels",
        ),
        (
            "7",
            "Which states have an unusual residual?",
            f'=REG_UNUSUAL({model}, Data!A:A, "residual")',
            None,
            2,
            "labels",
        ),
        ("8", "Why did you keep these predictors and drop the others?", None, None, 3, "prose"),
        (
            "9",
            "Judge normality from the histogram and the probability plot.",
            None,
            None,
            2,
            "prose",
        ),
    ]
    settings = _settings(
        "Term project",
        "same",
        "Choose a response and its predictors from the Data sheet, and use every row.",
    )
    return key_workbook(states, questions, settings, try_out=True)


def comparisons_key() -> bytes:
    """t tests, ANOVA and chi-square, on a sample of made-up deliveries."""
    random = np.random.default_rng(7)
    depots = random.choice(["Airport", "Harbor", "Midtown"], 150)
    shifts = random.choice(["Day", "Night"], 150)
    minutes = random.normal(38, 6, 150) + 5 * (depots == "Midtown") - 3 * (shifts == "Night")
    late = np.where(random.random(150) < 0.25 + 0.3 * (depots == "Midtown"), "Yes", "No")
    columns = [
        range(1001, 1151),
        depots.tolist(),
        shifts.tolist(),
        minutes.round(1).tolist(),
        late.tolist(),
    ]
    data = [("Order ID", "Depot", "Shift", "Minutes", "Late"), *zip(*columns, strict=True)]
    day, night = (f'FILTER(Data!D:D, Data!C:C = "{shift}")' for shift in ("Day", "Night"))
    table = "CROSSTAB(Data!B:B, Data!E:E)"
    decide = "What do you decide at the .05 level?"
    questions = [
        (
            "1",
            "Test whether the mean of Minutes is 40. What is t?",
            '=MEAN_TEST(Data!D:D, 40, "t")',
            "2 dp",
            1,
        ),
        (
            "2",
            "Give the upper 95% confidence limit for that mean.",
            "=INDEX(MEAN_CI(Data!D:D), 1, 2)",
            "2 dp",
            1,
        ),
        (
            "3",
            "Compare Minutes, Day minus Night. What is Welch's t?",
            f'=TWO_MEANS_TEST({day}, {night}, "t")',
            "2 dp",
            2,
        ),
        ("4", "What is its two-tailed p-value?", f'=TWO_MEANS_TEST({day}, {night}, "p")', None, 1),
        ("5", decide, "=DECIDE(C7)", None, 1, "choice", DECISIONS),
        (
            "6",
            "Compare Minutes among the depots. What is the ANOVA's F?",
            '=ANOVA_TEST(Data!D:D, "f", Data!B:B)',
            "2 dp",
            2,
        ),
        ("7", "What is its p-value?", '=ANOVA_TEST(Data!D:D, "p", Data!B:B)', None, 1),
        ("8", decide, "=DECIDE(C10)", None, 1, "choice", DECISIONS),
        (
            "9",
            "Is Late independent of Depot? What is chi-square?",
            f'=CHISQ_TABLE({table}, "chi_square")',
            "2 dp",
            2,
        ),
        ("10", "What is its p-value?", f'=CHISQ_TABLE({table}, "p")', None, 1),
        ("11", decide, "=DECIDE(C13)", None, 1, "choice", DECISIONS),
    ]
    mistakes = [("3", "=-C6", "Take Day minus Night.", 0.75)]
    settings = _settings(
        "Comparing groups", "sample", "Use the Data sheet. Your rows are your own."
    )
    return key_workbook(data, questions, settings | {"Sample rows": 90}, mistakes, try_out=True)


def key_template() -> bytes:
    data = [("x", "y"), (1, 2.3), (2, 3.1), (3, 4.4), (4, 8.2), (5, 6.5), (6, 9.1)]
    questions = [("1", "Replace this with your question.", "=SLOPE(Data!B:B, Data!A:A)", "2 dp", 1)]
    return key_workbook(data, questions, _settings("Assignment", "same", ""), try_out=True)


def _settings(title: str, data: str, instructions: str) -> dict[str, object]:
    own = {"Title": title, "Instructions": instructions, "Data": data}
    return own | dict.fromkeys(["Sample rows", "Keep unchanged", "Secret"]) | CREDITS
