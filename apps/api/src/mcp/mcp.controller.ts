import { Controller, Res } from '@nestjs/common';
import { Refusal } from '@trails/features/core';
import type { Response } from 'express';
import { type Call, Checked, Route } from '../http/route';
import { McpTools } from './mcp-tools';

@Controller()
export class McpController {
  constructor(private readonly tools: McpTools) {}

  /** Stateless: each request gets a server of its own, bound to its caller. The SDK reads and answers it. */
  @Route('callMcp')
  async callMcp(
    @Checked() { actor, params, request }: Call<'callMcp'>,
    @Res() response: Response,
  ): Promise<void> {
    const { answerMcp } = await import('./answer-mcp');
    await answerMcp(this.tools.for(actor, params.workspaceId), request, response);
  }

  @Route('listenMcp')
  listenMcp(@Checked() { response }: Call<'listenMcp'>): never {
    response.setHeader('allow', 'POST');
    throw new Refusal(405, 'This MCP server sends nothing unasked. Use POST.');
  }
}
