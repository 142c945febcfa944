import { AsyncLocalStorage } from "node:async_hooks";
import type { IncomingMessage, ServerResponse } from "node:http";
import {
  defaultTextMapGetter,
  defaultTextMapSetter,
  ROOT_CONTEXT,
  SpanKind,
  SpanStatusCode,
  trace,
  type Span,
  type SpanContext,
} from "@opentelemetry/api";
import { W3CTraceContextPropagator } from "@opentelemetry/core";
import { OTLPTraceExporter } from "@opentelemetry/exporter-trace-otlp-proto";
import {
  defaultResource,
  detectResources,
  envDetector,
  resourceFromAttributes,
} from "@opentelemetry/resources";
import { BatchSpanProcessor, TracerProvider } from "@opentelemetry/sdk-trace";
import { LRUCache } from "lru-cache";

// A span holds ids, the names of routes and operations, and statuses. It never holds an address as it was asked
// for, a parameter or an error's message, since any of those may be about a person.

interface ConnectorCall {
  intent: string;
  /** Its batch or its plan. */
  group: string | undefined;
  operation: string;
  connector: string;
}

export type Tracing = ReturnType<typeof startTracing>;

/** The provider is not made global, or Next would add spans of its own that hold the console's searches. */
export function startTracing() {
  const provider = new TracerProvider({
    resource: defaultResource()
      .merge(resourceFromAttributes({ "service.name": "procura" }))
      .merge(detectResources({ detectors: [envDetector] })),
    spanProcessors: [new BatchSpanProcessor({ exporter: new OTLPTraceExporter() })],
  });
  const tracer = provider.getTracer("procura");
  const propagator = new W3CTraceContextPropagator();
  const requestSpan = new AsyncLocalStorage<Span>();
  /** By intent, batch or plan: the request that brought it, which may be long over when its connector is called. */
  const origins = new LRUCache<string, SpanContext>({ max: 50_000 });

  return {
    async request(
      route: string,
      request: IncomingMessage,
      response: ServerResponse,
      answer: () => Promise<void>,
    ) {
      const { method, headers } = request;
      // `tracestate` is the agent's own text, so it is left behind.
      const parent = propagator.extract(
        ROOT_CONTEXT,
        { traceparent: headers.traceparent },
        defaultTextMapGetter,
      );
      const attributes = { "http.request.method": method, "http.route": route };
      const span = tracer.startSpan(`${method} ${route}`, { kind: SpanKind.SERVER, attributes }, parent);
      await requestSpan.run(span, answer);
      span.setAttribute("http.response.status_code", response.statusCode);
      if (response.statusCode >= 500) span.setStatus({ code: SpanStatusCode.ERROR });
      span.end();
    },

    /** Ties an intent, a batch or a plan to the request that is being answered. */
    follow(id: string): void {
      const span = requestSpan.getStore()?.setAttribute("procura.id", id);
      if (span && !origins.has(id)) origins.set(id, span.spanContext());
    },

    async call<Answer extends { status: string }>(
      { intent, group = intent, operation, connector }: ConnectorCall,
      call: (traceparent: string | undefined) => Answer | Promise<Answer>,
    ): Promise<Answer> {
      const origin = origins.get(group);
      const attributes = {
        "procura.id": intent,
        "procura.operation": operation,
        "procura.connector": connector,
      };
      const parent = origin ? trace.setSpanContext(ROOT_CONTEXT, origin) : ROOT_CONTEXT;
      const span = tracer.startSpan(operation, { kind: SpanKind.CLIENT, attributes }, parent);
      const carrier: { traceparent?: string } = {};
      propagator.inject(trace.setSpan(parent, span), carrier, defaultTextMapSetter);
      let status = "unknown";
      try {
        const answer = await call(carrier.traceparent);
        status = answer.status;
        return answer;
      } finally {
        if (status === "unknown" || status === "failed") span.setStatus({ code: SpanStatusCode.ERROR });
        span.setAttribute("procura.status", status).end();
      }
    },

    /** Sends what is left. A collector that is down must not fail a shutdown. */
    close: () => provider.shutdown().catch(() => undefined),
  };
}
