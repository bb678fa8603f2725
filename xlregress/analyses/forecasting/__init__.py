"""The Time Series / Forecasting menu."""
