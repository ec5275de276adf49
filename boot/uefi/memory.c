/* Memory while the firmware still owns it, and the handing over (sections 7.2 and 7.4.6). */
#include "boot/uefi/loader.h"

enum { SPARE_DESCRIPTORS = 64, EXIT_ATTEMPTS = 8 };

static const uint64_t four_gib = 1ull << 32;

struct memory_map {
    char *descriptors;
    UINTN capacity, size, key;
    UINTN stride; /* may exceed the size of the struct */
};

static EFI_STATUS map_refresh(struct memory_map *map)
{
    UINT32 version;
    map->size = map->capacity;
    return BS->GetMemoryMap(&map->size, (EFI_MEMORY_DESCRIPTOR *)map->descriptors, &map->key,
                            &map->stride, &version);
}

/* The caller frees the descriptors. */
static struct memory_map map_fetch(void)
{
    struct memory_map map = {.stride = sizeof(EFI_MEMORY_DESCRIPTOR)};
    map_refresh(&map); /* fails, and tells the size */
    map.capacity = map.size + SPARE_DESCRIPTORS * map.stride;
    map.descriptors = AllocatePool(map.capacity);
    loader_check(map.descriptors ? map_refresh(&map) : EFI_OUT_OF_RESOURCES, L"no memory map");
    return map;
}

static const EFI_MEMORY_DESCRIPTOR *map_entry(const struct memory_map *map, UINTN index)
{
    UINTN offset = index * map->stride;
    return offset < map->size ? (const void *)(map->descriptors + offset) : NULL;
}

/* The bytes from `start` up to `end` whose type is one of the bits in `types`. */
static uint64_t count_bytes(uint64_t start, uint64_t end, uint32_t types)
{
    struct memory_map map = map_fetch();
    uint64_t total = 0;
    const EFI_MEMORY_DESCRIPTOR *entry;
    for (UINTN i = 0; (entry = map_entry(&map, i)); i++) {
        uint64_t from = entry->PhysicalStart, to = from + entry->NumberOfPages * EFI_PAGE_SIZE;
        from = from > start ? from : start;
        to = to < end ? to : end;
        if (from < to && entry->Type < EfiMaxMemoryType && (types >> entry->Type & 1))
            total += to - from;
    }
    FreePool(map.descriptors);
    return total;
}

uint64_t memory_free_bytes(void)
{
    return count_bytes(KERNEL_ADDRESS + KERNEL_MEMORY_LIMIT, four_gib, 1 << EfiConventionalMemory);
}

void memory_check_kernel_room(uint32_t size)
{
    uint32_t passing = 1 << EfiConventionalMemory | 1 << EfiBootServicesCode |
                       1 << EfiBootServicesData | 1 << EfiLoaderCode | 1 << EfiLoaderData;
    if (count_bytes(KERNEL_ADDRESS, KERNEL_ADDRESS + size, passing) < size)
        loader_fail(L"the firmware keeps some of the %d KiB that the kernel needs at 1 MiB",
                    size / 1024);
}

void *memory_allocate(EFI_MEMORY_TYPE type, UINTN size)
{
    /* Pages in the kernel's way stay allocated, so that the next attempt gets others. */
    for (;;) {
        EFI_PHYSICAL_ADDRESS address = four_gib - 1;
        loader_check(BS->AllocatePages(AllocateMaxAddress, type, EFI_SIZE_TO_PAGES(size), &address),
                     L"too little memory");
        if (address >= KERNEL_ADDRESS + KERNEL_MEMORY_LIMIT)
            return (void *)(UINTN)address;
    }
}

/* The Memory Attribute Protocol (section 37.7), which is newer than GNU-EFI's headers. */
struct memory_attributes {
    void *get, *set;
    EFI_STATUS(EFIAPI *clear)(struct memory_attributes *, EFI_PHYSICAL_ADDRESS, UINT64, UINT64);
};

void memory_allow_execution(void *pages, UINTN size)
{
    EFI_GUID guid = {0xf4560cf6, 0x40ec, 0x4b4a, {0xa1, 0x92, 0xbf, 0x1d, 0x57, 0xd0, 0xb1, 0x89}};
    struct memory_attributes *attributes;
    if (!EFI_ERROR(BS->LocateProtocol(&guid, NULL, (void **)&attributes)))
        attributes->clear(attributes, (UINTN)pages, EFI_SIZE_TO_PAGES(size) * EFI_PAGE_SIZE,
                          EFI_MEMORY_XP);
}

static bool is_usable(const EFI_MEMORY_DESCRIPTOR *entry)
{
    return entry->Type == EfiConventionalMemory || entry->Type == EfiBootServicesCode ||
           entry->Type == EfiBootServicesData;
}

/* Neighbours of one type are joined, which leaves a few dozen ranges of the hundreds. */
static void translate_map(const struct memory_map *map, struct boot_info *info)
{
    struct boot_memory_range *last = NULL;
    const EFI_MEMORY_DESCRIPTOR *entry;
    for (UINTN i = 0; (entry = map_entry(map, i)); i++) {
        uint32_t type = is_usable(entry) ? BOOT_MEMORY_USABLE : BOOT_MEMORY_RESERVED;
        if (!last || last->type != type || last->address + last->size != entry->PhysicalStart) {
            if (info->memory_count == BOOT_MEMORY_RANGES)
                return;
            last = &info->memory[info->memory_count++];
            last->address = entry->PhysicalStart;
            last->type = type;
        }
        last->size += entry->NumberOfPages * EFI_PAGE_SIZE;
    }
}

void memory_leave_firmware(EFI_HANDLE image, struct boot_info *info)
{
    /* The firmware's own events can change the map under us. After a first attempt it may only be
     * fetched again, into the room that is already there. */
    struct memory_map map = map_fetch();
    for (int attempt = 1; EFI_ERROR(BS->ExitBootServices(image, map.key)); attempt++)
        if (attempt == EXIT_ATTEMPTS || EFI_ERROR(map_refresh(&map)))
            loader_fail(L"the firmware will not hand over the machine");
    translate_map(&map, info);
}
