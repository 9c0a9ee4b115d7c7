// Not built yet.
export const loader = () => new Response(null, { status: 501 });
