$schema: https://json-schema.org/draft/2020-12/schema
description: The settings of config.yaml. No other key is allowed. A `fault` replaces the standard message.

$defs:
  text: {type: string, minLength: 1}
  names: {type: array, minItems: 1, uniqueItems: true, items: {$ref: "#/$defs/text"}}
  genes: {type: [string, array, "null"], minLength: 1, minItems: 1, items: {type: [string, integer]}}
  runs: {type: integer, minimum: 3, maximum: 100000}
  count: {type: integer, minimum: 1, maximum: 100000}
  grid: {type: array, minItems: 1, uniqueItems: true}
  sample_sizes: {$ref: "#/$defs/grid", items: {type: integer, minimum: 60, maximum: 100000}}
  positives: {$ref: "#/$defs/grid", items: {type: number, exclusiveMinimum: 0, maximum: 1000}}

type: object
additionalProperties: false
properties:
  seed: {type: integer, minimum: 0}
  results: {type: string, pattern: "^[^{}]+$"}
  data_dir: {type: string, pattern: "^[^{}]+$"}
  offline: {type: boolean}
  download:
    type: object
    additionalProperties: false
    properties:
      mirror: {type: [string, "null"], pattern: "^https?://"}
      timeout: {type: number, exclusiveMinimum: 0}
      attempts: {type: integer, minimum: 1, maximum: 10}
  noise:
    type: object
    additionalProperties: false
    properties:
      runs: {$ref: "#/$defs/runs"}
      batch_size: {$ref: "#/$defs/count"}
      samples: {$ref: "#/$defs/sample_sizes"}
      levels: {$ref: "#/$defs/positives"}
      scaling_samples: {$ref: "#/$defs/sample_sizes"}
      scaling_targets: {$ref: "#/$defs/grid", items: {type: integer, minimum: 1, maximum: 10000}}
  lymphoma:
    type: object
    additionalProperties: false
    properties:
      symbol_column: {$ref: "#/$defs/text"}
      aliases:
        type: object
        propertyNames:
          enum: [BCL6, SPIB, BACH2, IRF8, POU2F2, CDKN1A, MYC, TP53, BCL2, NFKB1, IRF4, PRDM1, AICDA, CDKN1B, ATR]
        additionalProperties: {$ref: "#/$defs/names"}
  survival:
    type: object
    additionalProperties: false
    properties:
      folds: {type: integer, minimum: 2, maximum: 20}
      permutations: {type: integer, minimum: 19, maximum: 100000}
  scale_free:
    type: object
    additionalProperties: false
    properties:
      runs: {$ref: "#/$defs/runs"}
      batch_size: {$ref: "#/$defs/count"}
      genes: {$ref: "#/$defs/grid", items: {type: integer, minimum: 3, maximum: 2000}}
      times: {$ref: "#/$defs/grid", items: {type: integer, minimum: 8, maximum: 2000}}
      hubs: {enum: [targets, regulators]}
      both_directions: {type: boolean}
      links: {type: integer, minimum: 1, maximum: 5}
  hela:
    type: object
    additionalProperties: false
    properties:
      runs: {$ref: "#/$defs/runs"}
      batch_size: {$ref: "#/$defs/count"}
      snr: {$ref: "#/$defs/positives"}
      source: {enum: [filtered, whole]}
      panels: {type: integer, minimum: 0, maximum: 20}
      panel_size: {type: integer, minimum: 3, maximum: 200}
      genes: {$ref: "#/$defs/genes"}
  beyond:
    type: object
    additionalProperties: false
    properties:
      noise_runs: {$ref: "#/$defs/runs"}
      calibration_runs: {$ref: "#/$defs/runs"}
      scenario_runs: {$ref: "#/$defs/count"}
      subtilis: {type: boolean}
      networks: {$ref: "#/$defs/count"}
      runs: {$ref: "#/$defs/runs"}
      batch_size: {$ref: "#/$defs/count"}
  datasets:
    type: [object, "null"]
    propertyNames: {type: string, pattern: "^[A-Za-z][A-Za-z0-9_]*$"}
    additionalProperties:
      type: object
      additionalProperties: false
      allOf:
        - oneOf: [{required: [file]}, {required: [geo]}]
          fault: give either file or geo
        - anyOf: [{properties: {network: {const: true}}}, {required: [prior], not: {required: [reference]}}]
          fault: without a network, give a prior and no reference
      dependentRequired: {contrast: [prior], even_steps: [time_series]}
      if: {required: [time_series], properties: {time_series: {const: true}}}
      then: {propertyNames: {not: {enum: [groups, survival]}, fault: a time series has no groups or survival}}
      else: {properties: {file: {type: string}}}
      properties: # and every option of the library's requests
        file: {type: [string, array], minLength: 1, minItems: 1, uniqueItems: true, items: {$ref: "#/$defs/text"}}
        geo: {type: string, pattern: "^([Gg][Ss][Ee]|[Gg][Dd][Ss])[0-9]+$"}
        survival:
          type: object
          additionalProperties: false
          required: [time, event]
          properties:
            time: {$ref: "#/$defs/text"}
            event: {$ref: "#/$defs/text"}
            genes: {$ref: "#/$defs/names"}
        network: {type: boolean}
        jobs: {type: integer, minimum: 1, maximum: 1000}
        reference: {$ref: "#/$defs/text"}
