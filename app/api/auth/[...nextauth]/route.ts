import NextAuth from "next-auth";
import type { NextRequest } from "next/server";
import { authOptions } from "@/lib/doors/auth/auth-options";
import { currentHost } from "@/lib/doors/server/host";

const MAX_BODY_BYTES = 64 * 1024;

function handle(request: NextRequest, context: { params: Promise<{ nextauth: string[] }> }) {
  // Anybody can post here, and next-auth would read a body of any length into memory.
  if (request.method === "POST" && !(Number(request.headers.get("content-length") ?? NaN) <= MAX_BODY_BYTES))
    return new Response("A sign-in states its length, which is at most 64 KB.\n", { status: 413 });
  return NextAuth(request, context, authOptions(currentHost()));
}

export { handle as GET, handle as POST };
