import type { Gateway } from "../../engine/gateway";

/** Traces these realms if OpenTelemetry's own variables name a collector. Otherwise none of its code is loaded. */
export async function traceIfConfigured(gateways: readonly Gateway[]) {
  const { OTEL_EXPORTER_OTLP_ENDPOINT, OTEL_EXPORTER_OTLP_TRACES_ENDPOINT, OTEL_SDK_DISABLED } = process.env;
  const endpoint = OTEL_EXPORTER_OTLP_TRACES_ENDPOINT?.trim() || OTEL_EXPORTER_OTLP_ENDPOINT?.trim();
  if (!endpoint || OTEL_SDK_DISABLED?.trim().toLowerCase() === "true") return undefined;
  const tracing = (await import("../../adapters/tracing")).startTracing();
  for (const gateway of gateways) gateway.tracing = tracing;
  return tracing;
}
