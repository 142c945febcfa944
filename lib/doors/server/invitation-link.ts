export function invitationLink(url: string, realm: string, secret: string): string {
  return `${url}/join#${realm}.${secret}`;
}
