"""What users can do in a Trektek campaign. Each function takes the store and a caller."""
