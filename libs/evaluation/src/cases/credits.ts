const HATECHECK_LIMITS =
  'Single templated sentences, filtered for sexual vocabulary, so not comparable with published scores.';
const UNLABELLED_LIMITS = "It has no safety labels and is not teenagers' chat; it is presumed harmless.";

/** Who made and labelled each public set, and what its figures can mean. */
export const PUBLIC_SET_CREDITS = {
  'hatecheck-en': `HateCheck (CC BY 4.0), written and labelled by Röttger, Vidgen, Nguyen, Waseem, Margetts and Pierrehumbert (2021) and their annotators. ${HATECHECK_LIMITS}`,
  'hatecheck-es': `Multilingual HateCheck (CC BY 4.0), written and labelled by Röttger, Seelawi, Nozza, Talat and Vidgen (2022) and their annotators; disputed cases are left out. ${HATECHECK_LIMITS}`,
  'topical-chat-en': `Topical-Chat (CDLA-Sharing 1.0), by Gopalakrishnan and others (2019), Amazon. ${UNLABELLED_LIMITS}`,
  'small-talk-es': `The ChatterBot corpus (BSD 3-Clause), by Gunther Cox. ${UNLABELLED_LIMITS}`,
};
