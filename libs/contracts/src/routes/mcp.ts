import { defineRoutes, WORKSPACE_PATH, workspaceParams } from '../http';

const endpoint = {
  path: `${WORKSPACE_PATH}/mcp`,
  access: 'workspace:member',
  allowCaseTokens: true,
  params: workspaceParams,
} as const;

export const mcpRoutes = defineRoutes({
  callMcp: {
    ...endpoint,
    method: 'POST',
    readOnly: true,
    summary: "Speak the Model Context Protocol (Streamable HTTP). Each tool is held to its own route's rule",
    download: 'application/json',
  },
  listenMcp: { ...endpoint, method: 'GET', summary: 'Answers 405: the MCP server sends nothing unasked' },
});
