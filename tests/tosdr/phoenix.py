"""A ToS;DR backend with invented rows, and faults on demand."""

import json
import math
import random
from urllib.parse import parse_qsl, urlsplit

KEY, USER = "k3y-of-the-tests", 77
SOLD, TRACKED = "We sell your data.", "We track you 🍪 everywhere."
TEXT = f"<p>🦊 Hello.</p>\n<p>{SOLD}</p>\n<p>{TRACKED}</p>\n<p>{SOLD}</p>"
WRAPPED = ("/document/v1", "/case/v2", "/service/v2")


class Phoenix:
    def __init__(self, site):
        site.fallback = self.handle
        self.url, self.requests = site.url(""), site.requests
        self.routes = {"/case/v2", "/case/v3", "/service/v3", "/document/v2"}
        self.routes |= {"/point/v1", "/docbotrecord/v1"}
        self.wrapped, self.lists, self.slashed, self.string_ids = WRAPPED, True, False, False
        self.page_size, self.shuffle = 100, None
        self.cases = {
            id: {"id": id, "title": f"Case {id}", "weight": 50, "topic_id": 4} for id in (900, 901)
        }
        self.services = {
            id: {"id": id, "name": name, "urls": [f"{name}.example", f"{name}.test"], "rating": "C"}
            for id, name in ((9, "acme"), (10, "bolt"))
        }
        self.documents, self.points, self.records, self.faults = {}, [], [], []
        for id, service_id in ((71, 9), (72, 9), (73, 10)):
            self.add_document(id, service_id)

    def add_document(self, id, service_id, text=TEXT):
        details = {"url": f"https://docs.example/{id}", "text": text, "text_version": None}
        self.documents[id] = {"id": id, "service_id": service_id, **details}

    def add_point(self, document_id, case_id=900, status="pending", quote_text=SOLD, **others):
        point = {"document_id": document_id, "case_id": case_id, "quote_text": quote_text}
        self.points.append({"id": len(self.points) + 1, "status": status, **point, **others})

    def fail(self, call, *faults):
        """Each takes one call that starts so. It is a status, or a function of the Request."""
        self.faults += [(call, fault) for fault in faults]

    def calls(self, start):
        calls = (f"{request.command} {request.path}" for request in self.requests)
        return [call for call in calls if call.startswith(start)]

    def scramble(self):
        self.page_size, self.shuffle = 2, random.Random(0).shuffle

    def handle(self, request):
        for index, (call, fault) in enumerate(self.faults):
            if f"{request.command} {request.path}".startswith(call):
                del self.faults[index]
                return fault(request) if callable(fault) else request.reply("{}", fault)
        if self.slashed and not (url := urlsplit(request.path)).path.endswith("/"):
            return request.reply("", 307, {"Location": f"{url.path}/?{url.query}"})
        return request.reply(*self.act(request))

    def act(self, request):
        url = urlsplit(request.path)
        route, query = url.path.rstrip("/"), dict(parse_qsl(url.query))
        if route not in self.routes:
            return '{"error_msg": "404 Route Not Found"}', 404
        private = request.command == "POST" or route == "/docbotrecord/v1"
        if private and request.headers["apikey"] != KEY:
            return json.dumps({"detail": f"Bad key {request.headers['apikey']}"}), 401
        if request.command == "POST":
            status, payload = 201, self.store(route, json.loads(request.body))
        else:
            status, payload = getattr(self, f"get_{route.split('/')[1]}")(query)
        if self.string_ids:
            payload = json.loads(json.dumps(payload), parse_int=str, parse_float=str)
        if route in self.wrapped:
            payload = {"_page" if key == "page" else key: value for key, value in payload.items()}
            payload = {"error": 256 if status < 400 else 65536, "parameters": payload}
        return json.dumps(payload), status

    def store(self, route, body):
        if route == "/point/v1":
            self.add_point(**body)
        else:
            self.records += body["records"]
        return {}

    def page(self, key, items, query):
        page, end = int(query["page"]), math.ceil(len(items) / self.page_size)
        if page > end:
            return 400, {"detail": "Invalid page number"}
        if self.shuffle:
            self.shuffle(items)
        items = items[(page - 1) * self.page_size : page * self.page_size]
        return 200, {key: items, "page": {"end": end}}

    def get_case(self, query):
        if "id" in query:
            return found(self.cases.get(int(query["id"])))
        return self.page("cases", list(self.cases.values()), query) if self.lists else (422, {})

    def get_service(self, query):
        if "id" not in query:
            return self.page("services", list(self.services.values()), query)
        id = int(query["id"])
        documents = [{"id": key} for key, row in self.documents.items() if row["service_id"] == id]
        points = [self.public(point) for point in self.points if point.get("service_id") == id]
        service = self.services.get(id)
        return found(service and service | {"documents": documents, "points": points})

    def get_document(self, query):
        if "id" in query:
            return found(self.documents.get(int(query["id"])))
        pairs = [[id, document["text_version"]] for id, document in self.documents.items()]
        return (200, {"documents": pairs}) if self.lists else (422, {})

    def get_point(self, query):
        points = [point for point in self.points if point["case_id"] == int(query["case_id"])]
        return self.page("points", [self.public(point) for point in points], query)

    def get_docbotrecord(self, query):
        pairs = [
            [record["document_id"], record["text_version"]]
            for record in self.records
            if all(str(record[name]) == value for name, value in query.items())
        ]
        return found(pairs and {"documents": pairs})

    def public(self, point):
        hidden = ("case_id", "service_id", "user_id", "docbot_version")
        shown = {name: value for name, value in point.items() if name not in hidden}
        return shown | {"case": self.cases[point["case_id"]]}


def found(payload):
    return (200, payload) if payload else (404, {"detail": "Not found"})
