#include "core/base/sweep_store.h"

#include <algorithm>

#include "core/base/atomic_file.h"

namespace shoal {
namespace {

bool isNumbered(const std::filesystem::path& name) {
    return pathText(name).find_first_not_of("0123456789") == std::string::npos;
}

bool isStoredRun(const std::filesystem::path& file) {
    return file.extension() == ".toml" && isNumbered(file.stem());
}

bool isSweepStore(const std::filesystem::path& store) {
    const std::string name = pathText(store.filename());
    if (name.find_first_not_of("0123456789abcdef") != 16 || name.find("-model-") != 16 ||
        name.find_last_not_of("0123456789") != 22 || !is_directory(store))
        return false;
    // One that only a user's file has kept from being removed is a store no longer.
    return exists(store / kChecksumsMark) || is_empty(store) ||
           std::ranges::any_of(numberedFolders(store), [](const std::filesystem::path& group) {
               return std::ranges::any_of(entriesOf(group), isStoredRun);
           });
}

}  // namespace

std::vector<std::filesystem::path> sweepStores(const std::filesystem::path& folder) {
    std::vector<std::filesystem::path> stores = entriesOf(folder / "finished");
    std::erase_if(stores, [](const std::filesystem::path& store) { return !isSweepStore(store); });
    return stores;
}

void removeSweepStore(const std::filesystem::path& store) {
    for (const std::filesystem::path& group : numberedFolders(store)) {
        for (const std::filesystem::path& file : entriesOf(group)) {
            if (isStoredRun(file) || isTemporaryFile(file)) std::filesystem::remove(file);
        }
        removeIfEmpty(group);
    }
    std::filesystem::remove(store / kChecksumsMark);
    removeIfEmpty(store);
    removeIfEmpty(store.parent_path());
}

std::vector<std::filesystem::path> numberedFolders(const std::filesystem::path& folder) {
    std::vector<std::filesystem::path> found = entriesOf(folder);
    std::erase_if(found, [](const std::filesystem::path& each) {
        return !isNumbered(each.filename()) || !is_directory(symlink_status(each));
    });
    return found;
}

}  // namespace shoal
