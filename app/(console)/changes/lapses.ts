export const LAPSES = {
  expired: { label: "Expired", why: "Nobody countersigned it in time." },
  proposer_untrusted: {
    label: "Lapsed",
    why: "Its proposer has since been suspended, or had a key replaced, so their signature no longer counts.",
  },
  author_untrusted: { label: "Lapsed", why: "The key that drafted it has since been removed or changed." },
  overtaken: { label: "Overtaken", why: "Another change to the same thing was made first." },
};
