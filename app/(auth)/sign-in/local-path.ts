/** Where to go after signing in: the given path if it is on this site, or else the home page. */
export function localPath(path: string | undefined): string {
  return path !== undefined && /^\/(?![/\\])[!-~]*$/.test(path) ? path : "/";
}
