"""From text to expression trees: the notation of rules, a chart parser, and the choice among its parses."""
