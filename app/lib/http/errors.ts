const STATUS_OF_KIND = {
  invalid: 400,
  unauthorized: 401,
  forbidden: 403,
  notFound: 404,
  wrongMethod: 405,
  conflict: 409,
  tooLarge: 413,
  throttled: 429,
  unexpected: 500,
  upstream: 502,
  unavailable: 503,
};

export type FieldErrors = Record<string, string>;

/** The one error that operations throw. Its message is Turkish, and safe to show to anyone. */
export class AppError extends Error {
  readonly fields?: FieldErrors;
  readonly retryAfterS?: number;

  constructor(
    readonly kind: keyof typeof STATUS_OF_KIND,
    message: string,
    details: { fields?: FieldErrors; retryAfterS?: number } = {},
  ) {
    super(message);
    this.fields = details.fields;
    this.retryAfterS = details.retryAfterS;
  }

  get status() {
    return STATUS_OF_KIND[this.kind];
  }

  get headers(): Record<string, string> {
    return this.retryAfterS ? { "Retry-After": String(this.retryAfterS) } : {};
  }
}

export const fieldError = (field: string, message: string, kind: AppError["kind"] = "invalid") =>
  new AppError(kind, message, { fields: { [field]: message } });

export const fieldErrors = (fields: FieldErrors) =>
  new AppError("invalid", Object.values(fields).join(". "), { fields });

/** Stops the command with one English line, and no stack trace. */
export class CommandError extends Error {}
