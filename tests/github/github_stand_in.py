"""GitHub's API on loopback. Its paths, parameters, statuses and fields follow the OpenAPI description."""

import json
import re
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer
from urllib.parse import parse_qsl, urlencode, urlsplit

BOT = {"login": "github-actions[bot]", "type": "Bot"}
PREFIX = "/api/v3"  # as on Enterprise Server


class GitHubStandIn(HTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}{PREFIX}"
        self.comments, self.pulls = [], []
        self.requests = []  # method, path, body, status and answer
        self.read_only = False
        self.before_write = None  # called once, before the next write is answered
        self.faults = []  # for the next writes: status, headers, and whether it takes effect anyway
        threading.Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()

    def add_comment(self, body, user=BOT, number=7):
        self.comments.append({"id": len(self.comments) + 1, "body": body, "user": user, "number": number})
        return self.comments[-1]

    def add_pull(self, branch, body, repository="o/r", state="open"):
        number = len(self.pulls) + 1
        head = {"ref": branch, "sha": "", "repo": repository and {"full_name": repository}}
        pull = {"number": number, "state": state, "merged_at": None, "body": body, "head": head}
        self.pulls.append(pull | {"html_url": f"https://example.com/pull/{number}"})
        return self.pulls[-1]

    def writes(self):
        return [method for method, *_ in self.requests if method != "GET"]

    def answer(self, method, path, query, body):
        if method != "GET" and self.before_write:
            act, self.before_write = self.before_write, None
            act()
        if method != "GET" and self.faults:
            status, headers, takes_effect = self.faults.pop(0)
            if takes_effect:
                self._route(method, path, query, body)
            return status, {"message": "Try again"}, headers
        if path == "/user" or (method != "GET" and self.read_only):
            return 403, {"message": "Resource not accessible by integration"}, {}
        if len(body.get("body", "")) > 65_536:
            return 422, {"message": "Validation Failed"}, {}
        return self._route(method, path, query, body)

    def _route(self, method, path, query, body):
        route = f"{method} {re.sub(r'[0-9]+', 'N', path.removeprefix('/repos/o/r'))}"
        if route == "GET ":
            return 200, {"default_branch": "main"}, {}
        number = int(re.sub(r"\D", "", path) or 0)
        if route == "GET /issues/N/comments":
            return self._page(path, query, [item for item in self.comments if item["number"] == number])
        if route == "GET /pulls":
            pulls = [
                pull for pull in self.pulls[::-1] if query.get("state", "open") in ("all", pull["state"])
            ]
            return self._page(path, query, pulls)
        if route == "GET /pulls/N":
            return 200, self.pulls[number - 1], {}
        if route == "POST /issues/N/comments":
            return 201, self.add_comment(body["body"], number=number), {}
        if route == "POST /pulls":
            return 201, self.add_pull(body["head"], body["body"]), {}
        if route in ("PATCH /issues/comments/N", "PATCH /pulls/N"):
            item = (self.pulls if "pulls" in path else self.comments)[number - 1]
            item.update(body)
            return 200, item, {}
        return 404, {"message": "Not Found"}, {}

    def _page(self, path, query, items):
        size, page = min(int(query.get("per_page", 30)), 100), int(query.get("page", 1))
        following = f'<{self.url}{path}?{urlencode(query | {"page": page + 1})}>; rel="next"'
        return (
            200,
            items[(page - 1) * size : page * size],
            {"Link": following} if page * size < len(items) else {},
        )


class _Handler(BaseHTTPRequestHandler):
    def _handle(self):
        url = urlsplit(self.path)
        body = json.loads(self.rfile.read(int(self.headers.get("Content-Length", 0))) or "{}")
        path = url.path.removeprefix(PREFIX)
        if url.path.startswith(PREFIX) and self.headers.get("Authorization", "").startswith("Bearer "):
            status, answer, headers = self.server.answer(self.command, path, dict(parse_qsl(url.query)), body)
        else:
            status, answer, headers = 401, {"message": "Requires authentication"}, {}
        self.server.requests.append((self.command, self.path.removeprefix(PREFIX), body, status, answer))
        self.send_response(status)
        for name, value in headers.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(json.dumps(answer).encode())

    do_GET = do_POST = do_PATCH = _handle  # noqa: N815 (the names that http.server calls)

    def log_message(self, *arguments):
        pass
