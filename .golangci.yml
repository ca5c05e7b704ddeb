version: "2"
run:
  build-tags: [integration]
linters:
  default: standard
  enable:
    - copyloopvar
    - depguard
    - errorlint
    - gocritic
    - misspell
    - nilerr
    - nolintlint
    - revive
    - unconvert
    - unparam
    - usestdlibvars
  settings:
    depguard:
      # The stages import model, and never each other.
      rules:
        model:
          files: ["**/model/**", "!$test"]
          deny: [{pkg: amlog/}]
        parse:
          files: ["**/parse/**", "!$test"]
          deny: [{pkg: amlog/reconstruct}, {pkg: amlog/rules}, {pkg: amlog/render}, {pkg: amlog/internal}]
        reconstruct:
          files: ["**/reconstruct/**", "!$test"]
          deny: [{pkg: amlog/parse}, {pkg: amlog/rules}, {pkg: amlog/render}, {pkg: amlog/internal}]
        rules:
          files: ["**/rules/**", "!$test"]
          deny: [{pkg: amlog/parse}, {pkg: amlog/reconstruct}, {pkg: amlog/render}, {pkg: amlog/internal}]
        render:
          files: ["**/render/**", "!$test"]
          deny: [{pkg: amlog/parse}, {pkg: amlog/reconstruct}, {pkg: amlog/rules}, {pkg: amlog/internal}]
  exclusions:
    presets: [std-error-handling]
issues:
  max-issues-per-linter: 0
  max-same-issues: 0
formatters:
  enable: [gofmt]
