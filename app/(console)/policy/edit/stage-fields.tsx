import { Plus, X } from "lucide-react";
import { Button } from "@/components/ui/button";
import { Select } from "@/components/ui/control";
import { Checkbox, Fieldset } from "@/components/ui/field";
import type { Stage } from "@/lib/kernel/policy/contract";

const COUNTS = Array.from({ length: 10 }, (_unused, index) => String(index + 1));

export function StageFields({
  stages,
  groups,
  onChange,
}: {
  stages: Stage[];
  groups: string[];
  onChange: (stages: Stage[]) => void;
}) {
  return (
    <Fieldset name="stages" label="Approvals needed">
      <div className="space-y-2">
        {stages.map((stage, position) => {
          const set = (changes: Partial<Stage>) => onChange(stages.with(position, { ...stage, ...changes }));
          const offered = [...new Set([...groups, ...stage.groups])];
          return (
            <div
              key={position}
              role="group"
              aria-label={`Stage ${position + 1}`}
              className="flex flex-wrap items-center gap-x-3 gap-y-1 rounded-md bg-canvas p-2 text-sm"
            >
              {position > 0 && "Then"}
              <Select
                aria-label="Number of approvers"
                options={COUNTS}
                value={stage.count}
                onChange={({ target }) => set({ count: Number(target.value) })}
              />
              from
              {offered.map((group) => (
                <Checkbox
                  key={group}
                  label={group}
                  checked={stage.groups.includes(group)}
                  onChange={({ target }) =>
                    set({
                      groups: offered.filter((each) =>
                        each === group ? target.checked : stage.groups.includes(each),
                      ),
                    })
                  }
                />
              ))}
              {stages.length > 1 && (
                <Button
                  variant="ghost"
                  size="sm"
                  className="ml-auto"
                  aria-label={`Remove stage ${position + 1}`}
                  onClick={() => onChange(stages.toSpliced(position, 1))}
                >
                  <X aria-hidden />
                </Button>
              )}
            </div>
          );
        })}
        <Button
          size="sm"
          variant="ghost"
          disabled={stages.length >= 5}
          onClick={() => onChange([...stages, { groups: [], count: 1 }])}
        >
          <Plus aria-hidden /> Add a later stage
        </Button>
      </div>
    </Fieldset>
  );
}
