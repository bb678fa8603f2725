"""Made-up orders and complaints, for the frequency distributions."""

import numpy as np
import pandas as pd

_random = np.random.RandomState(6)
_channels = _random.choice(["Store", "Online"], 120, p=[0.55, 0.45])
_amounts = _random.gamma(5, np.where(_channels == "Online", 12, 9)).round(2)
_payments = _random.choice(
    ["Credit", "Debit", "Phone app", "Gift card", "Other"], 120, p=[0.42, 0.28, 0.16, 0.06, 0.08]
)

TITLE = "Frequency distributions"
SHEETS = {
    "Orders": pd.DataFrame(
        {"Order ID": range(1, 121), "Channel": _channels, "Payment": _payments, "Amount": _amounts}
    ),
    "Complaints": pd.DataFrame(
        {
            "Complaint": ["Billing", "Damaged", "Late", "Rude staff", "Wrong item", "Other"],
            "Count": [14, 37, 82, 6, 21, 10],
        }
    ),
}
