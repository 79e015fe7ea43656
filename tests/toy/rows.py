"""A pytest plugin that gives the toy layers their rows, before anything has read the table."""

from shouts import CasedWord, Shout

from spanwise.layers import LAYERS, Layer

LAYERS.append(Layer("shouts", "shouts.component:Shouts", Shout))
LAYERS.append(Layer("case", "shouts.component:Cases", CasedWord, marked=False, annotates="words"))
