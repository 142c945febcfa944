// What the server tells the console about a request. It overwrites whatever a client sent under these names.

export const CLIENT_HEADER = "x-procura-client";
export const PATH_HEADER = "x-procura-path";
/** The nonce of the page's content security policy, for a library that adds its own style sheet. */
export const NONCE_HEADER = "x-procura-nonce";
