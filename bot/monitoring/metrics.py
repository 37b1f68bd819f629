"""Prometheus metrics. Every label comes from a fixed list or the config, so none holds an id or text."""

import math
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from http import HTTPStatus

from prometheus_client import CollectorRegistry, Counter, Histogram, ProcessCollector, generate_latest
from prometheus_client.core import CounterMetricFamily, GaugeMetricFamily, Metric
from prometheus_client.registry import Collector

from bot.domain.decision import Reason
from bot.domain.requests import Report
from bot.explain import REASONS
from bot.monitoring.endpoint import HttpResponse
from bot.monitoring.health import Gateways
from bot.runtime.runner import Runner

CONTENT_TYPE = "text/plain; version=0.0.4; charset=utf-8"
LAG_BUCKETS_S = (0.005, 0.025, 0.1, 0.5, 2, 10)
QUANTILES = (0.5, 0.9, 0.99)
# As in /why, distress and presence cannot be told from the reasons that share their wording.
_LABELS = {reason: "not_the_moment" for reason, words in REASONS.items() if words == REASONS[Reason.DELICATE]}


class Metrics:
    def __init__(self) -> None:
        self._registry = registry = CollectorRegistry()
        ProcessCollector(registry=registry)
        labels = ("action", "outcome", "reason")
        self._decisions = Counter("chimein_decisions", "Proposals to speak, by their end", labels, registry=registry)
        self.lag = Histogram(
            "chimein_event_loop_lag_seconds", "How late a timer fired", buckets=LAG_BUCKETS_S, registry=registry
        )

    def count(self, report: Report) -> None:
        decision = report.decision
        reason = _LABELS.get(decision.reason, decision.reason) if decision.reason else ""
        self._decisions.labels(decision.action, decision.outcome, reason).inc()

    def page(self, readings: Iterable[Metric]) -> HttpResponse:
        return HttpResponse(
            HTTPStatus.OK, generate_latest(self._registry) + generate_latest(_Read(readings)), CONTENT_TYPE
        )


@dataclass(frozen=True)
class _Read(Collector):
    readings: Iterable[Metric]

    def collect(self) -> Iterable[Metric]:
        return self.readings


def read(runner: Runner, gateways: Gateways) -> list[Metric]:
    """Collects the room, model and gateway metrics from the bot's own counters, at scrape time."""
    rooms = GaugeMetricFamily("chimein_active_rooms", "Channels and DMs held in memory", runner.engine.active_rooms())
    return [rooms, *_model(runner), *_gateways(gateways)]


def _model(runner: Runner) -> Iterator[Metric]:
    model, today = runner.services.model, runner.services.spending.overall()
    yield CounterMetricFamily("chimein_model_calls", "Completions asked for", model.calls)
    yield CounterMetricFamily("chimein_model_requests", "Requests sent, retries included", model.requests)
    yield CounterMetricFamily("chimein_model_tokens", "Tokens in and out", model.tokens)
    yield CounterMetricFamily("chimein_model_failures", "Calls that the model failed", model.failures)
    yield CounterMetricFamily("chimein_model_capped", "Calls that a daily cap refused", model.capped)
    yield CounterMetricFamily("chimein_model_dropped", "Calls dropped from the queue", model.dropped)
    yield GaugeMetricFamily("chimein_model_queue_depth", "Calls that wait for their turn", model.queue_depth)
    yield GaugeMetricFamily("chimein_model_fallback", "The entry of llm.fallback in use, or 0", model.fallback_in_use)
    for name, words, amount in (("spent_today", "Used", today.used), ("daily_cap", "Allowed", today.cap)):
        family = GaugeMetricFamily(f"chimein_model_{name}", f"{words} by the whole bot this UTC day", labels=["unit"])
        family.add_metric(["calls"], amount.calls)
        family.add_metric(["tokens"], amount.tokens)
        yield family
    latency = Metric("chimein_model_latency_seconds", "Of the latest calls, without the queue", "summary")
    if recent := sorted(model.durations_s):
        for quantile in QUANTILES:
            latency.add_sample(latency.name, {"quantile": str(quantile)}, recent[int(quantile * len(recent))])
    yield latency


def _gateways(gateways: Gateways) -> Iterator[Metric]:
    connected = GaugeMetricFamily("chimein_gateway_connected", "1 while all its shards are", labels=["persona"])
    latency = GaugeMetricFamily("chimein_gateway_latency_seconds", "Of its last heartbeat", labels=["persona"])
    for persona, latency_s in gateways.items():
        connected.add_metric([persona], latency_s is not None)
        if latency_s is not None and math.isfinite(latency_s):  # it is infinite until the first heartbeat
            latency.add_metric([persona], latency_s)
    yield from (connected, latency)
