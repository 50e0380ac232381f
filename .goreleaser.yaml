version: 2
project_name: regcheck

builds:
  - main: ./cmd/regcheck
    binary: regcheck
    env:
      - CGO_ENABLED=0
    goos: [linux, darwin, windows]
    goarch: [amd64, arm64]
    flags: [-trimpath, -buildvcs=true]
    # The go command stamps the tag into the binary, so no -X flag is needed.
    ldflags: [-s, -w]
    mod_timestamp: "{{ .CommitTimestamp }}"

archives:
  - formats: [tar.gz]
    format_overrides:
      - goos: windows
        formats: [zip]
    files:
      - README*
      - LICENSE*
      - docs/*.md

checksum:
  name_template: checksums.txt

release:
  github:
    owner: tfreg
    name: tfreg
  draft: true
