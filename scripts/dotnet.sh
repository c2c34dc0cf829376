# shellcheck shell=bash
# The C# toolchains. Source it.

source "$(dirname "${BASH_SOURCE[0]}")/cross.sh"

# use_dotnet
# Puts .NET and Mono on the PATH, installed if need be.
use_dotnet() {
    install_packages mono-mcs mono-runtime
    export DOTNET_ROOT=$tools/dotnet-sdk/lib/dotnet
    from_conda dotnet-sdk 10 "$DOTNET_ROOT/dotnet"
    export PATH=$DOTNET_ROOT:$PATH
    export DOTNET_NOLOGO=1 DOTNET_CLI_TELEMETRY_OPTOUT=1 DOTNET_SYSTEM_GLOBALIZATION_INVARIANT=1
    export DOTNET_CLI_WORKLOAD_UPDATE_NOTIFY_DISABLE=1 DOTNET_GENERATE_ASPNET_CERTIFICATE=false
}

# build_dotnet PROJECT_FOLDER OUTPUT_FOLDER
build_dotnet() {
    dotnet build "$1" --artifacts-path "$2" --configuration Release --verbosity quiet \
        --disable-build-servers >&2
}
