/** A model gave these to the improved search's answers by reading each against its criteria. */
export const MODEL_LABELS = `case,label
barnehage-onsker,fail
barnehage-pris,pass
sfo-sommer,pass
soppeldunk,fail
malingsrester,pass
vannmaler-glemt,pass
brunt-vann,pass
gatelys,pass
garasje,pass
bal-sommer,pass
avslag,pass
regning,fail
alarm-mor,pass
bibliotek-lordag,pass
`;
