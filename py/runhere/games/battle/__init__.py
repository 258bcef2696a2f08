"""Battle: its rules, and its panel beside the Spectrum's screen."""
