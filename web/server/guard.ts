import { timingSafeEqual } from 'node:crypto';
import type { Context, MiddlewareHandler } from 'hono';
import { getCookie, setCookie } from 'hono/cookie';
import { HTTPException } from 'hono/http-exception';
import { sha256 } from '../../support/host/files.js';

const LOOPBACK_HOST = /^(127\.0\.0\.1|localhost|\[::1\])(:\d+)?$/i;

/**
 * Keeps other sites out. Without a token the Host must be a loopback name, which a rebound DNS name is not.
 * With one, any Host will do, since only the token's holder gets in.
 */
export function guard(token: string | undefined): MiddlewareHandler {
  return async (c, next) => {
    const host = c.req.header('host') ?? '';
    if (!token && !LOOPBACK_HOST.test(host)) {
      throw new HTTPException(403, {
        message: 'Open the address that `paintproof review` printed, or give it --host.',
      });
    }
    if (isFromOtherSite(c, host)) throw new HTTPException(403, { message: 'Other sites may not use this service.' });
    if (!token) return next();

    // Ports share a host's cookies, so each service names its own.
    const cookie = `paintproof-${sha256(token).slice(0, 8)}`;
    if (c.req.path === '/' && matches(c.req.query('token'), token)) {
      setCookie(c, cookie, token, { httpOnly: true, sameSite: 'Lax' });
      return c.redirect('/');
    }
    const bearer = c.req.header('authorization')?.replace(/^Bearer /i, '');
    if (matches(bearer, token) || matches(getCookie(c, cookie), token)) return next();
    throw new HTTPException(401, { message: 'This needs the token in the address that `paintproof review` printed.' });
  };
}

/** Another site may link to the page, and do nothing else. */
function isFromOtherSite(c: Context, host: string): boolean {
  const origin = c.req.header('origin');
  if (origin !== undefined && origin !== `http://${host}` && origin !== `https://${host}`) return true;
  const site = c.req.header('sec-fetch-site') ?? 'none';
  return c.req.path !== '/' && site !== 'none' && site !== 'same-origin';
}

function matches(given: string | undefined, token: string): boolean {
  return given !== undefined && timingSafeEqual(Buffer.from(sha256(given)), Buffer.from(sha256(token)));
}
