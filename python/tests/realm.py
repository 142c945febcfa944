"""The realm that lib/sdk/python.test.ts serves for these tests."""

import os
from pathlib import Path

from procura import Agent

FOLDER = Path(os.environ["AGENTS_FOLDER"])


def agent(name):
    return Agent(FOLDER / f"{name}.json")


def payment(amount, reference, **more):
    return {"from": "main", "payee": "acme", "amount": amount, "reference": reference, **more}
