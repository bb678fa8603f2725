"""Several groups, blocks and judges for the tests on ranks."""

import pandas as pd

TITLE = "Ranks: waiting times, a taste test, a panel's rankings, and sales staff"
SHEETS = {
    "Waiting times": pd.DataFrame(
        {
            "Downtown": [12, 19, 15, 41, 22, 17, 26],
            "Airport": [9, 14, 11, 15, 8, 24, None],
            "Suburb": [5, 7, 10, 4, 9, 13, 6],
        }
    ),
    "Taste test": pd.DataFrame(
        {
            "Taster": ["Ana", "Ben", "Cho", "Dev", "Eli", "Fay", "Gus", "Hal"],
            "Mild": [6, 5, 7, 4, 6, 8, 5, 6],
            "Medium": [8, 7, 7, 6, 9, 9, 6, 8],
            "Dark": [7, 8, 5, 5, 7, 6, 7, 7],
            "Decaf": [4, 5, 6, 3, 5, 7, 2, 7],
        }
    ),
    "Proposals": pd.DataFrame(
        {
            "Judge": ["Finance", "Marketing", "Operations", "Sales"],
            "New store": [2, 1, 3, 1],
            "Website": [1, 2, 2, 3],
            "Warehouse": [3, 5, 1, 4],
            "Training": [4, 3, 4, 2],
            "Rebranding": [5, 4, 5, 5],
        }
    ),
    "Sales staff": pd.DataFrame(
        {
            "Person": list("ABCDEFGHIJ"),
            "Aptitude": [62, 85, 71, 90, 55, 78, 71, 66, 94, 59],
            "Sales": [210, 340, 305, 620, 190, 260, 280, 315, 410, 235],
        }
    ),
}
