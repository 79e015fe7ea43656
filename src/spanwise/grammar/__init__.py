"""What times and amounts share: a notation for rules, a chart parser, vetoes and numerals."""
