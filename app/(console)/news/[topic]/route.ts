import { notFound } from "next/navigation";
import { asJson } from "@/lib/doors/auth/as-json";
import { signedIn } from "@/lib/doors/auth/signed-in";
import { isTopic } from "@/lib/features/realm";

/** Shorter than proxies usually let a request be idle. */
const WAIT_MS = 25_000;

export async function GET(request: Request, { params }: RouteContext<"/news/[topic]">) {
  const { gateway } = await signedIn();
  const { topic } = await params;
  if (!isTopic(topic)) notFound();
  const from = /^\d{1,15}$/.exec(new URL(request.url).searchParams.get("from") ?? "");
  return asJson(await gateway.nextNews(topic, from ? Number(from[0]) : undefined, WAIT_MS));
}
