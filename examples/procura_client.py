#!/usr/bin/env python3
"""Proposes an action with the Python client, and waits for its outcome.

python3 examples/procura_client.py .procura/demo/agents/petty-cash.json IDEMPOTENCY_KEY [ACTION_JSON]

Without an action, it proposes the `example` in the agent's file.
"""

import json
import sys
from pathlib import Path

# So that it runs from a checkout. Your own program would use `pip install ./python`.
sys.path.insert(0, str(Path(__file__).resolve().parent.parent / "python"))

from procura import Agent, ProcuraError

if __name__ == "__main__":
    if len(sys.argv) < 3:
        sys.exit(__doc__)
    agent = Agent(sys.argv[1])
    try:
        proposed = agent.propose(json.loads(sys.argv[3]) if sys.argv[3:] else agent.file["example"], sys.argv[2])
        print(proposed["id"], proposed["status"], flush=True)
        print(json.dumps(agent.wait(proposed["id"])))
    except ProcuraError as refusal:
        sys.exit(str(refusal))
