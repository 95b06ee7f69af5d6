"""Checking rolls against their seeds. It needs no rules, so it holds for turns played under any."""
