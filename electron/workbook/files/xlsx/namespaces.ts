/** What the XML of written parts begins with. */
export const SCHEMAS = 'http://schemas.openxmlformats.org';
export const ROLES = `${SCHEMAS}/officeDocument/2006/relationships`;
export const MAIN_NAMESPACE = `${SCHEMAS}/spreadsheetml/2006/main`;
export const XML_DECLARATION = '<?xml version="1.0" encoding="UTF-8" standalone="yes"?>\n';
