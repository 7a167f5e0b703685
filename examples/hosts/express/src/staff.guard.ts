import type { IncomingHttpHeaders } from 'node:http';
import { type CanActivate, type ExecutionContext, UnauthorizedException } from '@nestjs/common';

export interface StaffRequest {
  headers: IncomingHttpHeaders;
  user?: { name: string; agency: string };
}

/** Stands in for the host's own sign-in: one user, with the token in STAFF_TOKEN. */
export class StaffGuard implements CanActivate {
  canActivate(context: ExecutionContext): boolean {
    const request = context.switchToHttp().getRequest<StaffRequest>();
    const token = process.env.STAFF_TOKEN;
    if (!token || request.headers.authorization !== `Bearer ${token}`) throw new UnauthorizedException();
    request.user = { name: 'staff', agency: 'agency-a' };
    return true;
  }
}
