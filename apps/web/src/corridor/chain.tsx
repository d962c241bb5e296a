import { Badge, Group, Text } from '@mantine/core';
import { type Corridor, type CorridorStep, describeTie, type Link, type RunDetail } from '@trails/contracts';
import type { ReactNode } from 'react';
import { useMarks } from '../commons/mark-buttons';
import { FragmentCard } from '../evidence/fragment-card';
import { type Crossing, crossingBetween } from '../map/scene';
import type { Layout } from '../map/types';
import { fragmentOf } from '../runs/run-facts';
import { capitalise, formatPercent, formatScore } from '../ui/format';
import { Term } from '../ui/term';
import classes from './corridor.module.css';
import { Factors } from './factors';
import { Tellings } from './tellings';
import { useLinkControls } from './use-link-controls';

interface ReasonProps {
  run: RunDetail;
  link: Link;
  weakest: boolean;
  crossing: Crossing | null;
}

function LinkReason({ run, link, weakest, crossing }: ReasonProps): ReactNode {
  const { toggle, controls } = useLinkControls(link, run);
  return (
    <div className={classes.link} data-weak={weakest || undefined}>
      <div className={classes.reason}>
        <div>
          <b>{capitalise(link.reason)}</b> · {formatPercent(link.strength)}&nbsp;link
          {weakest && ', the weakest here'}
          {crossing && (
            <div className={classes.crossing}>
              <b>Crossing</b> from “{crossing.from}” into “{crossing.to}”: a find that reading by topic would
              miss.
            </div>
          )}
        </div>
        {toggle}
      </div>
      {controls}
    </div>
  );
}

/** The model's stance. Analysts' marks stand beside it, and with one of those it is no longer unjudged. */
function Stance({ run, step: { stance, fragmentId } }: { run: RunDetail; step: CorridorStep }): ReactNode {
  const marks = useMarks({ hypothesisId: run.hypothesisId, target: 'fragment', targetId: fragmentId });
  if (
    stance === 'unjudged' &&
    marks.some(({ label, outdated }) => !outdated && (label === 'supports' || label === 'contradicts'))
  )
    return null;
  return (
    <Badge
      size="sm"
      flex="none"
      color={{ supports: 'pine', contradicts: 'red', neutral: 'gray', unjudged: 'gray' }[stance]}
    >
      {stance === 'unjudged' ? <Term name="unjudged">Unjudged</Term> : `Model: ${stance}`}
    </Badge>
  );
}

function Score({ run, step }: { run: RunDetail; step: CorridorStep }): ReactNode {
  return (
    <Group gap="xs" align="flex-start" wrap="nowrap">
      <details className={classes.score} style={{ flex: 1 }}>
        <summary>
          Adds {formatScore(step.score)}
          {step.terms.length > 0 && `, covering ${step.terms.join(', ')}`}
        </summary>
        <Factors factors={step.factors} />
      </details>
      <Stance run={run} step={step} />
    </Group>
  );
}

/** The words of the name that a link rests on, to be picked out at both of its ends. */
const linkingWords = (link?: Link | null): string[] =>
  link?.reason.match(/^both name (.+)/)?.[1].match(/[\p{Lu}\p{N}][\p{L}\p{N}-]+/gu) ?? [];

interface ChainProps {
  run: RunDetail;
  corridor: Corridor;
  layout?: Layout;
  /** The steps of a corridor that this one is compared with. Those that it lacks are flagged. */
  otherSteps?: string[];
}

/** A corridor as a chain in plain words: each fragment, and why it leads to the next. */
export function Chain({ run, corridor, layout, otherSteps }: ChainProps): ReactNode {
  const { steps, weakestStep } = corridor;
  const terms = steps.flatMap((step) => step.terms);
  return (
    <ol className={classes.chain} aria-label="Corridor">
      {steps.map((step, index) => (
        <li key={step.fragmentId} data-tie={step.tie && ''}>
          {step.link && !step.tie && index > 0 && (
            <LinkReason
              run={run}
              link={step.link}
              weakest={index === weakestStep && steps.length > 2}
              crossing={layout ? crossingBetween(layout, steps[index - 1].fragmentId, step.fragmentId) : null}
            />
          )}
          <div className={classes.step} data-step={`${run.id} ${index}`}>
            <span className={classes.number} aria-hidden>
              {index + 1}
            </span>
            {otherSteps?.includes(step.fragmentId) === false && (
              <Badge color="indigo" mb={4}>
                Only in this run
              </Badge>
            )}
            {step.tie && (
              <Text size="xs" fw={600} c="var(--trail-text)" mb={4}>
                {describeTie(step.tie)} · {formatPercent(step.tie.strength)}&nbsp;tie
                {index === weakestStep && ', the weakest here'}
              </Text>
            )}
            <FragmentCard
              quote={step.tie}
              fragment={fragmentOf(run, step.fragmentId)}
              run={run}
              terms={[...terms, ...linkingWords(step.link), ...linkingWords(steps.at(index + 1)?.link)]}
            >
              <Tellings run={run} fragmentId={step.fragmentId} />
              <Score run={run} step={step} />
            </FragmentCard>
          </div>
        </li>
      ))}
    </ol>
  );
}
