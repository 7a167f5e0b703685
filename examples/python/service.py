"""The address agent as a remote service, with nothing but Python's standard library."""

import hmac
import json
import os
import re
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

REVISION = "1"
AUTHORIZATION = f"Bearer {os.environ['AGENT_KEY']}".encode()

register = {}


def setup(request):
    register[request["attempt"]] = request["parameters"].get("address", "Storgata 1")
    return {"context": {"id": request["attempt"]}}


def step(request):
    resident = request["context"]["id"]
    if "reply" in request:
        if request["reply"].get("choice") != "Yes":
            return {"answer": {"text": "Nothing was changed.", "tools": []}}
        register[resident] = new_address_in(request["history"][-1]["input"])
        call = {"name": "change_address", "arguments": {"address": register[resident]}, "result": "saved"}
        return {"answer": {"text": "Your address is changed.", "tools": [call]}}

    address, new_address = register[resident], new_address_in(request["input"])
    tools = [{"name": "find_address", "arguments": {}, "result": address}]
    if not new_address:
        return {"answer": {"text": f"Your address is {address}.", "tools": tools}}
    question = f"Change your address from {address} to {new_address}?"
    return {"answer": {"text": question, "pause": {"kind": "choice", "options": ["Yes", "No"]}, "tools": tools}}


def cleanup(request):
    register.pop(request["attempt"], None)
    return {}


def new_address_in(message):
    found = re.search(r"moved to ([^.]+)", str(message))
    return found and found[1]


PHASES = {"setup": setup, "step": step, "cleanup": cleanup}


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        if not hmac.compare_digest(self.headers.get("Authorization", "").encode(), AUTHORIZATION):
            return self.reply(401, {})
        request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        if request["revision"] != REVISION and request["phase"] != "cleanup":
            return self.reply(409, {"revision": REVISION})
        try:
            status, body = 200, PHASES[request["phase"]](request)
        except Exception as error:
            status, body = 500, {"error": repr(error)}
        self.reply(status, {"revision": REVISION, **body})

    def reply(self, status, body):
        data = json.dumps(body).encode()
        self.send_response(status)
        self.send_header("Content-Type", "application/json")
        self.send_header("Content-Length", str(len(data)))
        self.end_headers()
        self.wfile.write(data)


class Server(ThreadingHTTPServer):
    # The default of 5 is fewer than the attempts that a run makes at once.
    request_queue_size = 256


server = Server(("127.0.0.1", int(os.environ.get("PORT", 4720))), Handler)
print(f"http://127.0.0.1:{server.server_port}", flush=True)
server.serve_forever()
