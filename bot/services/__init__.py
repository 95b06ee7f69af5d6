"""What users can do, one transaction each."""
