# Gates the example game with the Action of the commit under test.
name: Balance

on:
  # No `paths` filter: it would leave a required check waiting for ever. An unrelated change passes in seconds.
  pull_request:
    # With `edited`, fixing the description checks the patch notes again.
    types: [opened, synchronize, reopened, edited]
  merge_group:
  # Runs on the default branch fill the run store that pull requests start from.
  push:
    branches: [main]
  schedule:
    - cron: '17 4 * * 1,4'
  workflow_dispatch:
    inputs:
      pull-request:
        description: Pull request number. Empty judges the branch.
      base:
        description: 'What-if: another base'
      seed:
        description: 'What-if: another seed'
      max-runs:
        description: 'What-if: another run budget'
      only:
        description: 'What-if: only the bands that match, such as playtests/casual/*'

permissions:
  contents: read

# A pull request's new run cancels its old one. Nothing else is cancelled.
concurrency:
  group: ${{ github.workflow }}-${{ github.event.pull_request.number || github.run_id }}
  cancel-in-progress: true

jobs:
  # Require either this job, `balance`, or the commit status `balance-gate`.
  balance:
    runs-on: ubuntu-latest
    timeout-minutes: 60
    permissions:
      contents: read
      pull-requests: write
      statuses: write
    steps:
      - uses: actions/checkout@v7
        with:
          ref: ${{ inputs.pull-request && format('refs/pull/{0}/merge', inputs.pull-request) || '' }}
          persist-credentials: false
      - uses: ./
        with:
          pull-request: ${{ inputs.pull-request }}
          base: ${{ inputs.base }}
          seed: ${{ inputs.seed }}
          max-runs: ${{ inputs.max-runs }}
          only: ${{ inputs.only }}
