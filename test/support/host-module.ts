import { Injectable, Module } from '@nestjs/common';
import { z } from 'zod';
import { RegisterEvaluator, RegisterServiceKind } from '#platform';

/** A host's module with the kinds `own` and `own-with-hooks` and the evaluator `own-check`, which do what `script` says. */
export function hostModule(script) {
  @RegisterServiceKind()
  @Injectable()
  class OwnKind {
    name = 'own';
    spec = z.strictObject({ replaySafe: z.boolean().optional(), note: z.string().optional() });
    describe = ({ replaySafe }) => ({ models: [], replaySafe, ...script.description });
    invoke = (_spec, request, task) => script.invoke(request, task);
  }

  @RegisterServiceKind()
  @Injectable()
  class OwnKindWithHooks extends OwnKind {
    name = 'own-with-hooks';
    setup = (_spec, parameters, task) => script.setup(parameters, task);
    cleanup = (_spec, parameters, task) => script.cleanup(parameters, task);
  }

  @RegisterEvaluator()
  @Injectable()
  class OwnCheck {
    name = 'own-check';
    timeoutSeconds = 1;
    get judge() {
      return script.judge;
    }
    get waitSeconds() {
      return script.waitSeconds;
    }
    evaluate = (subject) => script.evaluate(subject);
  }

  @Module({ providers: [OwnKind, OwnKindWithHooks, OwnCheck] })
  class HostModule {}
  return HostModule;
}
