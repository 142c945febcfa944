import { Card } from "@/components/ui/card";
import { TextField } from "@/components/ui/field";
import {
  DEFAULT_WEIGHTS,
  weightsUnder,
  type RiskFactor,
  type Weights,
} from "@/lib/kernel/intents/risk-score";
import { RULES_VERSION } from "@/lib/kernel/versions/version";

const labelOf = (factor: string) => factor[0]!.toUpperCase() + factor.slice(1).replaceAll("_", " ");

export function WeightsCard({
  weights: published,
  onChange,
}: {
  weights: Weights;
  onChange: (weights: Weights) => void;
}) {
  const weights = weightsUnder(RULES_VERSION, published);
  return (
    <Card
      title="Risk weights"
      description="The points, from 0 to 100, that each factor adds to the risk score at full strength."
    >
      <div className="grid grid-cols-2 gap-3 sm:grid-cols-4">
        {(Object.keys(DEFAULT_WEIGHTS) as RiskFactor[]).map((factor) => (
          <TextField
            key={factor}
            label={labelOf(factor)}
            inputMode="numeric"
            value={weights[factor]}
            error={weights[factor]! > 100 ? "At most 100" : undefined}
            onChange={({ target }) =>
              /^\d{0,3}$/.test(target.value) && onChange({ ...weights, [factor]: Number(target.value) })
            }
          />
        ))}
      </div>
    </Card>
  );
}
