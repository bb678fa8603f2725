"""What the forecasting reports are made of."""
