"""The menus, in MegaStat's order."""

from enum import StrEnum


class Menu(StrEnum):
    DESCRIBE = "Descriptive Statistics"
    FREQUENCY = "Frequency Distributions"
    PROBABILITY = "Probability"
    INTERVALS = "Confidence Intervals / Sample Size"
    TESTS = "Hypothesis Tests"
    ANOVA = "Analysis of Variance"
    REGRESSION = "Correlation / Regression"
    FORECASTING = "Time Series / Forecasting"
    CHI_SQUARE = "Chi-Square / Crosstab"
    NONPARAMETRIC = "Nonparametric Tests"
    QUALITY = "Quality Control"
    RANDOM = "Random Numbers"
    INSTRUCTOR = "Instructor"
