"""Three in a Row: its rules, its hints, and its panel beside the Spectrum's screen."""
