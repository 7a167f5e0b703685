// SQL by which other features read services, where they must join them with rows of their own.

export const SERVICES = '(SELECT name, draft, title, description, archived FROM services) AS services';

export const SPECS = '(SELECT service, hash, spec, hashed FROM specs) AS specs';

export const RELEASES = `(SELECT service, version, spec_hash, spec, decision, override, published_by, published_at,
  withdrawal FROM service_versions) AS releases`;
