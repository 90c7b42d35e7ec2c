name: learning-lint
description: Check a pull request's learnings, summarise the shared ones and propose promotions.
branding:
  icon: book-open
  color: green
inputs:
  mode:
    description: "`summary` reports on a pull request, push or merge group. `promote` keeps one pull request with the rules that reviewers ticked."
    default: summary
  token:
    description: The token for the comment, for fetching and for the promotion pull request.
    default: ${{ github.token }}
  fail-on:
    description: "What fails the job: `errors`, `warnings` or `never`."
    default: errors
  comment:
    description: "`auto` comments when learnings or promoted rules change or go stale, and when a learning has a reminder for the change. `related` also comments when existing learnings are about the changed files. `never` does not comment."
    default: auto
  sarif:
    description: A path at which to write the findings of every learning as SARIF.
    default: ""
  unasked:
    description: In `promote` mode, how many proposals that nobody ticked are added too.
    default: "5"
  branch:
    description: The branch of the promotion pull request.
    default: learning-lint/promotions
  path:
    description: The checkout's folder, as given to actions/checkout.
    default: "."
  python:
    description: A Python 3.11 or later, with pip, to use in place of the one from actions/setup-python.
    default: ""
outputs:
  added:
    description: The number of new shared learnings.
    value: ${{ steps.run.outputs.added }}
  changed:
    description: The number of shared learnings changed, renamed or restored.
    value: ${{ steps.run.outputs.changed }}
  removed:
    description: The number of shared learnings archived or deleted.
    value: ${{ steps.run.outputs.removed }}
  stale:
    description: The number of learnings that the change makes stale.
    value: ${{ steps.run.outputs.stale }}
  reminders:
    description: The number of added lines that a learning watches for.
    value: ${{ steps.run.outputs.reminders }}
  errors:
    description: The number of errors.
    value: ${{ steps.run.outputs.errors }}
  warnings:
    description: The number of warnings.
    value: ${{ steps.run.outputs.warnings }}
  proposals:
    description: The number of proposed promotions.
    value: ${{ steps.run.outputs.proposals }}
  json:
    description: The path of the report as JSON.
    value: ${{ steps.run.outputs.json }}
  pull-request:
    description: In `promote` mode, the number of the open promotion pull request.
    value: ${{ steps.run.outputs.pull-request }}
runs:
  using: composite
  steps:
    - id: python
      if: inputs.python == ''
      uses: actions/setup-python@5fda3b95a4ea91299a34e894583c3862153e4b97 # v7.0.0
      with:
        python-version: "3.13"
        update-environment: false
    - id: run
      name: Run learning-lint
      shell: bash
      env:
        OWN_PYTHON: ${{ inputs.python }}
        SET_UP_PYTHON: ${{ steps.python.outputs.python-path }}
        INPUT_MODE: ${{ inputs.mode }}
        INPUT_TOKEN: ${{ inputs.token }}
        INPUT_FAIL_ON: ${{ inputs.fail-on }}
        INPUT_COMMENT: ${{ inputs.comment }}
        INPUT_SARIF: ${{ inputs.sarif }}
        INPUT_UNASKED: ${{ inputs.unasked }}
        INPUT_BRANCH: ${{ inputs.branch }}
        INPUT_PATH: ${{ inputs.path }}
      run: |
        python="${OWN_PYTHON:-$SET_UP_PYTHON}"
        if [ -z "$OWN_PYTHON" ]; then
          # That build finds its own library only where GitHub's hosted runners keep it.
          export LD_LIBRARY_PATH="${python%/bin/*}/lib${LD_LIBRARY_PATH:+:$LD_LIBRARY_PATH}"
        fi
        target="$RUNNER_TEMP/learning-lint"
        # -I and -P keep the checkout, which the pull request controls, off Python's import path.
        INPUT_TOKEN="" "$python" -I -m pip install --quiet --disable-pip-version-check --root-user-action ignore \
          --upgrade --no-deps --no-compile --only-binary :all: \
          --target "$target" --requirement "$GITHUB_ACTION_PATH/action/requirements.txt"
        cp -R "$GITHUB_ACTION_PATH/learning_hooks" "$target"
        PYTHONPATH="$target" "$python" -P -s -m learning_hooks action
