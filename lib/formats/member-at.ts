/** The member of parsed JSON at a dotted path, such as `data.0.id`. */
export const memberAt = (json: unknown, path: string) =>
  path
    .split(".")
    .reduce<unknown>(
      (value, key) =>
        typeof value === "object" && value && Object.hasOwn(value, key) ? Reflect.get(value, key) : undefined,
      json,
    );
