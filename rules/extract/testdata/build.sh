#!/bin/sh
# Compiles each folder of sources here into the jar of its name. Needs a JDK and mvn.
set -eu
cd "$(dirname "$0")"
work=$(mktemp -d)
trap 'rm -r "$work"' EXIT
mvn --batch-mode --quiet dependency:copy -DoutputDirectory="$work" -Dartifact=org.apache.hadoop:hadoop-yarn-common:3.4.1
mkdir -p "$work/patched/META-INF/maven/org.apache.tez/tez-dag"
echo version=0.9.2-mill-1 >"$work/patched/META-INF/maven/org.apache.tez/tez-dag/pom.properties"
for name in mill patched unclear; do
	javac --release 8 -nowarn -Xlint:none -cp "$work/hadoop-yarn-common-3.4.1.jar" -d "$work/$name" "$name"/*.java
	jar --create --no-manifest --date 2020-01-01T00:00:00Z --file "$name.jar" -C "$work/$name" .
done
