"""The work of `spanwise analyze`, on several cores or machines."""
